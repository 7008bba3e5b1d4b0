#include "core/math/optimizer.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

namespace bridgerec {
namespace {

constexpr float kBeta1 = 0.9F;
constexpr float kBeta2 = 0.99F;
constexpr float kEpsilon = 1e-8F;

Matrix GetInitialValues(const std::vector<DiagonalGain>& gains) {
  Matrix values(1, gains.size());
  for (Index i = 0; i < values.size(); ++i) values(i) = gains[i].initial_value;
  return values;
}

auto GetDiagonal(auto& matrix, const DiagonalGain& gain) {
  return matrix.block(gain.row, gain.column, gain.length, gain.length).diagonal();
}

}  // namespace

float ComputeLearningRateFactor(int step, int step_count) {
  return std::min(1.0F, 2 * static_cast<float>(step_count - step) / static_cast<float>(step_count));
}

absl::Status CheckLoss(double loss, int step) {
  if (std::isfinite(loss)) return absl::OkStatus();
  return absl::InternalError(
      std::format("the loss is not finite at step {}; try a lower learning rate", step + 1));
}

AdamParameter::AdamState::AdamState(Matrix initial_value)
    : value(std::move(initial_value)),
      first_moment(Matrix::Zero(value.rows(), value.cols())),
      second_moment(first_moment) {}

void AdamParameter::AdamState::Step(const Matrix& gradient, float l2_penalty, float learning_rate,
                                    int step) {
  const auto penalized_gradient = gradient.array() + l2_penalty * value.array();
  first_moment = kBeta1 * first_moment.array() + (1 - kBeta1) * penalized_gradient;
  second_moment = kBeta2 * second_moment.array() + (1 - kBeta2) * penalized_gradient.square();
  const auto step_count = static_cast<float>(step);
  const float step_size = learning_rate * std::sqrt(1 - std::pow(kBeta2, step_count)) /
                          (1 - std::pow(kBeta1, step_count));
  value.array() -= step_size * first_moment.array() / (second_moment.array().sqrt() + kEpsilon);
}

AdamParameter::AdamParameter(Matrix initial_value, Options options)
    : options_(std::move(options)),
      dense_(std::move(initial_value)),
      gains_(GetInitialValues(options_.gains)) {}

void AdamParameter::Step(const Matrix& gradient, float learning_rate) {
  ++step_;
  dense_.Step(gradient, options_.l2_penalty, options_.learning_rate_multiplier * learning_rate,
              step_);
  Matrix grad_gains(1, options_.gains.size());
  for (Index i = 0; i < grad_gains.size(); ++i) {
    grad_gains(i) = GetDiagonal(gradient, options_.gains[i]).sum() -
                    options_.gain_l2_penalty * options_.gains[i].prior_value;
  }
  gains_.Step(grad_gains, options_.gain_l2_penalty,
              options_.gain_learning_rate_multiplier * learning_rate, step_);
}

void AdamParameter::WriteTo(Matrix& weights) const {
  weights = dense_.value;
  for (Index i = 0; i < gains_.value.size(); ++i) {
    GetDiagonal(weights, options_.gains[i]).array() += gains_.value(i);
  }
}

}  // namespace bridgerec
