#pragma once

#include <optional>
#include <span>

#include "core/metrics/metrics.h"

namespace bridgerec {

// Users are the independent units: each MetricAccumulator holds all that one user contributed, in
// every split that held them out. The standard error of a ratio comes from its linearization (the
// delta method), which is exact for an unweighted mean.

// The level of confidence intervals and of Difference::is_significant.
inline constexpr double kSignificanceLevel = 0.05;

// A value with its confidence interval.
struct Estimate {
  double value = 0;
  std::optional<double> margin;  // Half the 95% confidence interval; nullopt with one user.
};

// Returns the estimate of `metric` over `users`, or nullopt if no user has that metric.
std::optional<Estimate> ComputeEstimate(Metric metric, std::span<const MetricAccumulator> users);

// The result of a paired t-test.
struct Difference {
  Estimate estimate;
  std::optional<double> p_value;  // Two-sided; nullopt with one user.

  bool is_significant() const { return p_value.value_or(1) < kSignificanceLevel; }
};

// Returns the paired t-test of `metric` in `treatment` minus `control`, which must hold the same
// users in the same order. Returns nullopt if either has no value of `metric`.
std::optional<Difference> RunPairedTest(Metric metric, std::span<const MetricAccumulator> treatment,
                                        std::span<const MetricAccumulator> control);

}  // namespace bridgerec
