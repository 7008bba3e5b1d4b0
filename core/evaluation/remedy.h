#pragma once

#include <cstdint>

namespace bridgerec {

// The remedies that errors of this library carry.
enum class EvaluationRemedy : uint8_t {
  kListTestUsers,  // Write the split, which lists the test users. No argument.
  kUseSameSplit,   // Evaluate with the options with which the split was written. No argument.
};

}  // namespace bridgerec
