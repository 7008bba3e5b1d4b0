#pragma once

#include <cstdint>

namespace bridgerec {

// The remedies that errors of this library carry; see WithRemedy.
enum class AssociationRemedy : uint8_t {
  // Lower Thresholds::max_length. No argument.
  kLowerMaxLength,
  // Raise Thresholds::min_support. The argument is a value, of two significant digits, at and above
  // which mining succeeds.
  kRaiseMinSupport,
};

}  // namespace bridgerec
