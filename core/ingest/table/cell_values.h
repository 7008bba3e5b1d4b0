#pragma once

#include <optional>
#include <string_view>

namespace bridgerec {

// Parses true, yes, y, t, 1 or on, or their opposites, in any letter case. Returns nullopt if
// `cell` is none of them.
std::optional<bool> ParseBool(std::string_view cell);

// Returns true if `cell` is empty, or is a null marker of a database or data frame, such as NULL,
// \N or NaN.
bool IsMissing(std::string_view cell);

// Parses `cell` as a finite number with a decimal point or a decimal comma, or returns nullopt.
std::optional<double> ParseNumber(std::string_view cell);

}  // namespace bridgerec
