#include "core/evaluation/report/charts.h"

#include <algorithm>
#include <cstddef>
#include <vector>

#include <absl/strings/str_replace.h>

namespace bridgerec {
namespace {

constexpr int kChartWidth = 460;

// Maps values from [min_value, max_value] linearly to SVG coordinates from `start` to `end`.
struct Axis {
  double min_value;
  double max_value;
  double start;
  double end;

  double operator()(double value) const {
    return max_value > min_value
               ? start + (value - min_value) / (max_value - min_value) * (end - start)
               : start;
  }
};

std::string RenderSvg(std::string_view caption, size_t height, std::string_view shapes) {
  return std::format(
      R"(<figure><figcaption>{0}</figcaption><svg viewBox="0 0 {1} {2}" role="img" aria-label="{0}">{3}</svg></figure>)",
      EscapeHtml(caption), kChartWidth, height, shapes);
}

std::string RenderLabel(double x, double y, std::string_view anchor, std::string_view text) {
  return std::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y, anchor,
                     EscapeHtml(text));
}

}  // namespace

std::string EscapeHtml(std::string_view text) {
  return absl::StrReplaceAll(
      {text.data(), text.size()},
      {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}});
}

std::string RenderBarChart(std::string_view caption, std::span<const Bar> bars,
                           std::format_string<const double&> value_format, BarStyle style) {
  constexpr size_t kRowHeight = 24;
  const bool from_zero = style == BarStyle::kBarsFromZero;
  const double origin = from_zero ? 0 : bars.front().value;
  Axis x{origin, origin, 180, kChartWidth - 70};
  for (const Bar& bar : bars) {
    x.min_value = std::min(x.min_value, bar.value - bar.margin);
    x.max_value = std::max(x.max_value, bar.value + bar.margin);
  }
  const size_t height = bars.size() * kRowHeight;
  std::string shapes =
      from_zero ? std::format(R"(<path class="axis" d="M{:.1f} 0v{}"/>)", x(0), height) : "";
  for (double y = kRowHeight / 2.0; const Bar& bar : bars) {
    const std::string_view css_class = bar.is_highlighted ? "first" : "other";
    shapes += from_zero ? std::format(R"(<path class="{}" d="M{:.1f} {}H{:.1f}v16H{:.1f}z"/>)",
                                      css_class, x(0), y - 8, x(bar.value), x(0))
                        : std::format(R"(<circle class="{}" cx="{:.1f}" cy="{}" r="6"/>)",
                                      css_class, x(bar.value), y);
    shapes += std::format(R"(<path class="error" d="M{:.1f} {}v8m0 -4H{:.1f}m0 -4v8"/>)",
                          x(bar.value - bar.margin), y - 4, x(bar.value + bar.margin));
    shapes += RenderLabel(x.start - 8, y + 4, "end", bar.label);
    shapes += RenderLabel(kChartWidth - 2, y + 4, "end", std::format(value_format, bar.value));
    y += kRowHeight;
  }
  return RenderSvg(caption, height, shapes);
}

std::string RenderLineChart(std::string_view caption, std::span<const double> values) {
  // The loss of one batch is noisy, so each point is the mean of a window of steps.
  constexpr size_t kTargetPointCount = 30;
  const size_t window_size = std::max<size_t>(values.size() / kTargetPointCount, 1);
  std::vector<double> means(values.size() / window_size);
  for (size_t step = 0; step < means.size() * window_size; ++step)
    means[step / window_size] += values[step] / static_cast<double>(window_size);
  const Axis x{0, static_cast<double>(means.size() - 1), 60, kChartWidth - 10};
  const Axis y{std::ranges::min(means), std::ranges::max(means), 130, 10};
  std::string points;
  for (size_t i = 0; i < means.size(); ++i)
    points += std::format("{:.1f},{:.1f} ", x(static_cast<double>(i)), y(means[i]));
  std::string shapes = std::format(
      R"(<path class="axis" d="M{} 5V135H{}"/><polyline points="{}"/>)", x.start, x.end, points);
  shapes += RenderLabel(x.start - 6, y.end + 4, "end", std::format("{:.3g}", y.max_value));
  shapes += RenderLabel(x.start - 6, y.start + 4, "end", std::format("{:.3g}", y.min_value));
  shapes += RenderLabel(x.start, 152, "start", "step 1");
  shapes += RenderLabel(x.end, 152, "end", std::to_string(values.size()));
  return RenderSvg(caption, 160, shapes);
}

std::string RenderHeatMap(std::string_view caption, std::span<const std::string> labels,
                          std::span<const std::optional<double>> fractions) {
  std::string html =
      std::format(R"(<div class="table"><table class="heat"><caption>{}</caption><tr><td></td>)",
                  EscapeHtml(caption));
  for (const std::string& label : labels)
    html += std::format(R"(<th scope="col">{}</th>)", EscapeHtml(label));
  const double max_fraction = std::max(std::ranges::max(fractions).value_or(0), 0.01);
  for (size_t row = 0; row < labels.size(); ++row) {
    html += std::format(R"(</tr><tr><th scope="row">{}</th>)", EscapeHtml(labels[row]));
    for (const std::optional<double> fraction :
         fractions.subspan(row * labels.size(), labels.size())) {
      html += fraction ? std::format(R"(<td style="background: hsl(213 75% {:.0f}%);">{:.0f}</td>)",
                                     98 - 40 * *fraction / max_fraction, 100 * *fraction)
                       : "<td>-</td>";
    }
  }
  return html + "</tr></table></div>\n";
}

}  // namespace bridgerec
