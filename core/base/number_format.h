#pragma once

#include <string>

namespace bridgerec {

// Returns the shortest decimal that parses back to `value`. Magnitudes in [1e-4, 1e16) are in fixed
// notation and others in scientific, whereas std::format's "{}" would write 100000 as 1e+05.
std::string FormatShortestDecimal(double value);
std::string FormatShortestDecimal(float value);

// Returns the double nearest to the shortest decimal of `value`, for output that takes only
// doubles: 0.02F becomes 0.02, not 0.019999999552965164.
double WidenShortestDecimal(float value);

}  // namespace bridgerec
