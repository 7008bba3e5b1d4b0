#pragma once

#include <cstdint>
#include <format>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace bridgerec {

// Every Render function returns an HTML fragment, and escapes its captions and labels.

// Returns `text` escaped for the content or an attribute of an HTML or SVG element.
std::string EscapeHtml(std::string_view text);

// One row of a bar chart.
struct Bar {
  std::string label;
  double value = 0;
  double margin = 0;  // Half the length of the error bar.
  bool is_highlighted = false;
};

// How a bar chart draws its values.
enum class BarStyle : uint8_t {
  kBarsFromZero,
  kDots,  // On an axis that spans only the values and their margins.
};

// Returns a <figure> with an SVG chart of `bars`, which must not be empty. Each row ends with its
// value in `value_format`.
std::string RenderBarChart(std::string_view caption, std::span<const Bar> bars,
                           std::format_string<const double&> value_format, BarStyle style);

// Returns a <figure> with an SVG chart of the smoothed `values`, one for each training step. There
// must be at least one.
std::string RenderLineChart(std::string_view caption, std::span<const double> values);

// Returns a square table that shows `fractions`, from 0 to 1, as percentages, darker for larger
// ones and a dash for nullopt. `fractions` is row-major, with a row and a column for each of
// `labels`, which must not be empty.
std::string RenderHeatMap(std::string_view caption, std::span<const std::string> labels,
                          std::span<const std::optional<double>> fractions);

}  // namespace bridgerec
