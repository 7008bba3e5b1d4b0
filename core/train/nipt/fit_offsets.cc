#include "core/train/nipt/fit_offsets.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include <Eigen/LU>

#include "core/train/nipt/hyperparameters.h"

namespace bridgerec {
namespace {

constexpr const auto& kParams = kNiptHyperparameters.offsets;

// Returns `weights` after one Newton step, whose norm is clipped to max_step_norm.
Eigen::Vector3d ApplyNewtonStep(std::span<const OffsetExample> examples,
                                const Eigen::Vector3d& weights) {
  Eigen::Vector3d gradient = kParams.l2_penalty * weights;
  Eigen::Matrix3d hessian = kParams.l2_penalty * Eigen::Matrix3d::Identity();
  for (const OffsetExample& example : examples) {
    double total_mass = example.remaining_mass;
    Eigen::Vector3d mean = Eigen::Vector3d::Zero();
    Eigen::Matrix3d square_sum = Eigen::Matrix3d::Zero();
    for (const OffsetExample::Item& item : example.items) {
      const Eigen::Vector3d terms = item.terms.cast<double>();
      const double mass = item.mass * std::exp(terms.dot(weights));
      total_mass += mass;
      mean += mass * terms;
      square_sum += mass * terms.lazyProduct(terms.transpose());
    }
    mean /= total_mass;
    gradient += example.weight * (mean - example.target_terms.cast<double>());
    hessian += example.weight * (square_sum / total_mass - mean.lazyProduct(mean.transpose()));
  }
  const Eigen::Vector3d step = hessian.inverse() * gradient;
  return weights - step / std::max(1.0, step.norm() / kParams.max_step_norm);
}

}  // namespace

Vector FitOffsetWeights(std::span<const OffsetExample> examples) {
  Eigen::Vector3d weights = Eigen::Vector3d::Zero();
  for (int step = 0; step < kParams.max_step_count; ++step) {
    const Eigen::Vector3d previous = std::exchange(weights, ApplyNewtonStep(examples, weights));
    if ((weights - previous).norm() < kParams.tolerance) break;
  }
  return weights.cast<float>();
}

}  // namespace bridgerec
