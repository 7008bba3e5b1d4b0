#include "core/ingest/table/file_format.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <string_view>

#include <absl/status/status.h>
#include <absl/strings/ascii.h>

#include "core/base/status.h"
#include "core/ingest/table/remedy.h"

namespace bridgerec {
namespace {

// Returns the first of `lines` that is not blank, without its indentation, or an empty view.
std::string_view FindFirstNonblankLine(std::span<const std::string> lines) {
  for (const std::string_view line : lines) {
    const size_t start = line.find_first_not_of(" \t");
    if (start != std::string_view::npos) return line.substr(start);
  }
  return {};
}

absl::Status CheckSupportedFormat(std::string_view first_line) {
  if (first_line.starts_with("PAR1") && !std::ranges::all_of(first_line, absl::ascii_isprint)) {
    return InvalidArgumentError(
        "this is a Parquet file; export it as CSV, for example with "
        "duckdb -csv -c \"FROM 'FILE.parquet'\"");
  }
  if (first_line.starts_with("PK\x03\x04") || first_line.starts_with("\xD0\xCF\x11\xE0")) {
    return InvalidArgumentError(
        "this is an Excel workbook or a zip archive; in Excel choose Save As, CSV UTF-8, or unzip "
        "it and name the table inside");
  }
  if (first_line.starts_with("[{") || first_line == "[") {
    return InvalidArgumentError(
        "this is one JSON array; convert it to JSON Lines with jq -c '.[]'");
  }
  if (first_line.contains('\0')) {
    return WithRemedy(InvalidArgumentError("this is not UTF-8 text"), EncodingRemedy::kSetEncoding,
                      "utf-16le");
  }
  return absl::OkStatus();
}

bool StartsJsonObject(const std::string& line) {
  return line.starts_with("{\"") || line.starts_with("{ ");
}

}  // namespace

absl::StatusOr<FileFormat> DetectFileFormat(std::span<const std::string> sample_lines) {
  const std::string_view first_line = FindFirstNonblankLine(sample_lines);
  if (first_line.empty()) return FileFormat::kBlank;
  RETURN_IF_ERROR(CheckSupportedFormat(first_line));
  const auto object_count = std::ranges::count_if(sample_lines, StartsJsonObject);
  const auto nonempty_line_count = std::ssize(sample_lines) - std::ranges::count(sample_lines, "");
  return first_line == "{" || 3 * object_count >= nonempty_line_count ? FileFormat::kJsonLines
                                                                      : FileFormat::kDelimited;
}

}  // namespace bridgerec
