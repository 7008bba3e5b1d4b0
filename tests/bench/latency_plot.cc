#include "tests/bench/latency_plot.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <tuple>

namespace bridgerec {

std::string RenderLatencyPlot(std::span<const LatencyPoint> points) {
  const auto to_x = [&](double rate) { return 70 + 440 * rate / points.back().calls_per_second; };
  const auto to_y = [](double seconds) {
    return 240 - 70 * std::clamp(std::log10(seconds) + 4, 0.0, 3.0);
  };
  std::string svg =
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 560 290" font-family="sans-serif" font-size="12">
<rect width="560" height="290" fill="white"/>
<text x="290" y="280" text-anchor="middle">Recommend calls per second, on one core</text>
)";
  for (const double milliseconds : {0.1, 1.0, 10.0, 100.0}) {
    svg += std::format(R"(<path d="M70 {0:.0f}H510" stroke="#ddd"/>)"
                       R"(<text x="62" y="{0:.0f}" dy="4" text-anchor="end">{1} ms</text>)"
                       "\n",
                       to_y(milliseconds / 1000), milliseconds);
  }
  for (const LatencyPoint& point : points) {
    svg += std::format(R"(<text x="{:.0f}" y="258" text-anchor="middle">{:.0f}</text>)"
                       "\n",
                       to_x(point.calls_per_second), point.calls_per_second);
  }
  for (const auto& [label, latency, color] :
       {std::tuple("p50", &LatencyPoint::p50_seconds, "#3b82d6"),
        {"p99", &LatencyPoint::p99_seconds, "#c2410c"}}) {
    std::string coordinates;
    for (const LatencyPoint& point : points) {
      coordinates +=
          std::format("{:.0f},{:.0f} ", to_x(point.calls_per_second), to_y(point.*latency));
    }
    svg += std::format(R"(<polyline points="{0}" fill="none" stroke="{1}" stroke-width="2"/>)"
                       R"(<text x="518" y="{2:.0f}" dy="4" fill="{1}">{3}</text>)"
                       "\n",
                       coordinates, color, to_y(points.back().*latency), label);
  }
  return svg + "</svg>\n";
}

}  // namespace bridgerec
