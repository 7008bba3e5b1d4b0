#pragma once

#include <cstdint>
#include <span>
#include <string>

#include <absl/status/statusor.h>

namespace bridgerec {

enum class FileFormat : uint8_t {
  kBlank,  // Nothing but spaces, tabs and line endings.
  kDelimited,
  kJsonLines,
};

// Detects the format of a file from `sample_lines`, its first lines. Returns InvalidArgument, with
// instructions for converting it, for Parquet, Excel, zip or one JSON array, and with an
// EncodingRemedy for text that has a null byte.
absl::StatusOr<FileFormat> DetectFileFormat(std::span<const std::string> sample_lines);

}  // namespace bridgerec
