#pragma once

#include <cstdint>

namespace bridgerec {

// The remedies for text that cannot be decoded. One error can carry a ColumnRemedy as well.
enum class EncodingRemedy : uint8_t {
  kSetEncoding,    // Set TableOptions::encoding. The argument is a likely encoding, or empty.
  kCheckEncoding,  // Correct TableOptions::encoding. No argument.
};

// The remedies for a column that is missing or may be mapped to the wrong field.
enum class ColumnRemedy : uint8_t {
  // Choose the columns of an event or catalog file. The argument is a template for
  // ParseColumnChoices, such as "user=...,item=...".
  kChooseEventColumns,
  kChooseCatalogColumns,
  // Correct a choice that matches no column. The argument is the choice, such as "user=Email".
  kCorrectEventColumnChoice,
  kCorrectCatalogColumnChoice,
  // Check the columns that were assumed for a file without a header. No argument.
  kCheckAssumedColumns,
};

}  // namespace bridgerec
