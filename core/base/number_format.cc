#include "core/base/number_format.h"

#include <array>
#include <charconv>
#include <cmath>
#include <string>

namespace bridgerec {
namespace {

template <typename T>
std::string ToChars(T value, std::chars_format format) {
  std::array<char, 32> buffer;
  return {buffer.data(),
          std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format).ptr};
}

template <typename T>
std::chars_format SelectNotation(T value) {
  const T magnitude = std::abs(value);
  const bool is_fixed =
      magnitude == 0 || (magnitude >= static_cast<T>(1e-4) && magnitude < static_cast<T>(1e16));
  return is_fixed ? std::chars_format::fixed : std::chars_format::scientific;
}

}  // namespace

std::string FormatShortestDecimal(double value) { return ToChars(value, SelectNotation(value)); }

std::string FormatShortestDecimal(float value) {
  const std::chars_format notation = SelectNotation(value);
  if (notation == std::chars_format::scientific || std::abs(value) < 0x1p24F) {
    return ToChars(value, notation);
  }
  // Fixed notation would give every digit of this integer, not only those that identify it.
  return ToChars(WidenShortestDecimal(value), notation);
}

double WidenShortestDecimal(float value) {
  const std::string digits = ToChars(value, std::chars_format::scientific);
  double widened = value;
  std::from_chars(digits.data(), digits.data() + digits.size(), widened);
  return widened;
}

}  // namespace bridgerec
