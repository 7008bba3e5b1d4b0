#pragma once

#include <span>
#include <string>

namespace bridgerec {

// The latency percentiles at one request rate.
struct LatencyPoint {
  double calls_per_second = 0;
  double p50_seconds = 0;
  double p99_seconds = 0;
};

// Returns an SVG plot of latency, on a log scale, against request rate. `points` must be nonempty
// and in ascending order of rate.
std::string RenderLatencyPlot(std::span<const LatencyPoint> points);

}  // namespace bridgerec
