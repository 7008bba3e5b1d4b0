#include "core/metrics/significance.h"

#include <cmath>
#include <unsupported/Eigen/SpecialFunctions>

#include <Eigen/Core>

namespace bridgerec {
namespace {

// Returns P(|T| > t) for Student's t distribution.
double ComputeTailProbability(double t, double degrees_of_freedom) {
  return Eigen::numext::betainc(degrees_of_freedom / 2, 0.5,
                                degrees_of_freedom / (degrees_of_freedom + t * t));
}

// Returns the t whose tail probability is kSignificanceLevel, by bisection.
double ComputeCriticalValue(double degrees_of_freedom) {
  constexpr int kBisectionStepCount = 40;
  double low = 1.9;  // The normal limit is 1.96, and one degree of freedom gives 12.7.
  double high = 13;
  for (int step = 0; step < kBisectionStepCount; ++step) {
    const double middle = (low + high) / 2;
    (ComputeTailProbability(middle, degrees_of_freedom) > kSignificanceLevel ? low : high) = middle;
  }
  return low;
}

// Returns the first-order influence of each of `users` on `metric` of their `total`. They sum to 0.
Eigen::ArrayXd ComputeInfluences(Metric metric, std::span<const MetricAccumulator> users,
                                 const MetricAccumulator& total) {
  const double ratio = total[metric].numerator / total[metric].denominator;
  const double slope = metric == kRmse && ratio > 0 ? 0.5 / std::sqrt(ratio) : 1;
  Eigen::ArrayXd influences(users.size());
  for (Eigen::Index user_index = 0; user_index < influences.size(); ++user_index) {
    const Ratio& sums = users[user_index][metric];
    influences[user_index] =
        slope * (sums.numerator - ratio * sums.denominator) / total[metric].denominator;
  }
  return influences;
}

// Tests `value` against 0, with the standard error that `influences` imply.
Difference RunTTest(double value, const Eigen::ArrayXd& influences) {
  const auto user_count = static_cast<double>(influences.size());
  if (user_count < 2) return {{value}};
  const double standard_error =
      std::sqrt(influences.square().sum() * user_count / (user_count - 1));
  return {{value, standard_error * ComputeCriticalValue(user_count - 1)},
          value == 0 ? 1 : ComputeTailProbability(value / standard_error, user_count - 1)};
}

}  // namespace

std::optional<Estimate> ComputeEstimate(Metric metric, std::span<const MetricAccumulator> users) {
  const MetricAccumulator total = SumAccumulators(users);
  if (!total.HasValue(metric)) return std::nullopt;
  return RunTTest(total.GetValue(metric), ComputeInfluences(metric, users, total)).estimate;
}

std::optional<Difference> RunPairedTest(Metric metric, std::span<const MetricAccumulator> treatment,
                                        std::span<const MetricAccumulator> control) {
  const MetricAccumulator treatment_total = SumAccumulators(treatment);
  const MetricAccumulator control_total = SumAccumulators(control);
  if (!treatment_total.HasValue(metric) || !control_total.HasValue(metric)) return std::nullopt;
  return RunTTest(treatment_total.GetValue(metric) - control_total.GetValue(metric),
                  ComputeInfluences(metric, treatment, treatment_total) -
                      ComputeInfluences(metric, control, control_total));
}

}  // namespace bridgerec
