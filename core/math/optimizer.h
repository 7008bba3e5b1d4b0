#pragma once

#include <vector>

#include <absl/status/status.h>

#include "core/math/matrix.h"

namespace bridgerec {

// Returns the factor on the learning rate at `step` of `step_count`: 1 for the first half, then
// falling linearly to 0.
float ComputeLearningRateFactor(int step, int step_count);

// Returns an Internal error that names the zero-based `step` unless `loss` is finite.
absl::Status CheckLoss(double loss, int step);

// One learned scalar that is added along a diagonal of a matrix. It is the part of a linear map
// that is the same in every dimension; few examples suffice to learn it, so it has its own L2
// penalty.
struct DiagonalGain {
  Index row = 0;  // With `column`, the first element of the diagonal.
  Index column = 0;
  Index length = 0;
  float initial_value = 0;
  float prior_value = 0;  // The center of its L2 penalty.
};

// One weight matrix under Adam, as the sum of a dense matrix and diagonal gains. Not thread-safe.
class AdamParameter {
 public:
  struct Options {
    float learning_rate_multiplier = 1;  // Of the dense matrix.
    float l2_penalty = 0;                // Adds l2_penalty * |dense matrix|^2 / 2 to the loss.
    std::vector<DiagonalGain> gains;
    float gain_learning_rate_multiplier = 1;
    float gain_l2_penalty = 0;
  };

  // Starts the dense matrix at `initial_value`, and each gain at its own initial value.
  AdamParameter(Matrix initial_value, Options options);

  // Applies one Adam update. `gradient` is that of the unpenalized loss by the summed matrix.
  void Step(const Matrix& gradient, float learning_rate);

  // Assigns the sum of the dense matrix and the gains to `weights`.
  void WriteTo(Matrix& weights) const;

 private:
  struct AdamState {
    explicit AdamState(Matrix initial_value);
    void Step(const Matrix& gradient, float l2_penalty, float learning_rate, int step);

    Matrix value;
    Matrix first_moment;
    Matrix second_moment;
  };

  Options options_;
  AdamState dense_;
  AdamState gains_;
  int step_ = 0;
};

}  // namespace bridgerec
