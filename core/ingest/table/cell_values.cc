#include "core/ingest/table/cell_values.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <string>
#include <system_error>

#include <absl/strings/ascii.h>

namespace bridgerec {

std::optional<bool> ParseBool(std::string_view cell) {
  static constexpr std::array<std::string_view, 6> kTrueValues = {"true", "yes", "y",
                                                                  "t",    "1",   "on"};
  static constexpr std::array<std::string_view, 6> kFalseValues = {"false", "no", "n",
                                                                   "f",     "0",  "off"};
  const std::string lowercase = absl::AsciiStrToLower(std::string(cell));
  if (std::ranges::contains(kTrueValues, lowercase)) return true;
  if (std::ranges::contains(kFalseValues, lowercase)) return false;
  return std::nullopt;
}

bool IsMissing(std::string_view cell) {
  static constexpr std::array<std::string_view, 11> kNullMarkers = {
      "NULL", "null", "Null", "\\N", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "None"};
  return cell.empty() || (cell.size() <= 4 && !absl::ascii_isdigit(cell[0]) &&
                          std::ranges::contains(kNullMarkers, cell));
}

std::optional<double> ParseNumber(std::string_view cell) {
  if (int64_t integer = 0; std::from_chars(cell.begin(), cell.end(), integer) ==
                           std::from_chars_result{cell.end(), {}}) {
    return static_cast<double>(integer);
  }
  double number = 0;
  const auto [end, error] = std::from_chars(cell.begin(), cell.end(), number);
  if (error == std::errc() && end == cell.end() && std::isfinite(number)) return number;
  if (std::ranges::count(cell, ',') != 1) return std::nullopt;
  std::string with_decimal_point(cell);
  std::ranges::replace(with_decimal_point, ',', '.');
  return ParseNumber(with_decimal_point);
}

}  // namespace bridgerec
