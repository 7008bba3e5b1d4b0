#pragma once

#include <functional>
#include <string_view>

#include <gtest/gtest.h>

#include "core/math/matrix.h"

namespace bridgerec {

// Expects `analytic` to be within 1% of the central finite differences of compute_loss() with
// respect to `weights`, which it perturbs and restores. `name` labels a failure.
inline void ExpectGradientMatches(std::string_view name, Matrix& weights, const Matrix& analytic,
                                  const std::function<double()>& compute_loss) {
  constexpr float kStep = 2e-3F;
  Matrix numeric(weights.rows(), weights.cols());
  for (Index i = 0; i < weights.size(); ++i) {
    const float original = weights(i);
    weights(i) = original + kStep;
    const double upper_loss = compute_loss();
    weights(i) = original - kStep;
    numeric(i) = static_cast<float>((upper_loss - compute_loss()) / (2 * kStep));
    weights(i) = original;
  }
  EXPECT_GT(numeric.norm(), 0.05) << "the gradient of " << name << " is too small to check";
  EXPECT_LT((analytic - numeric).norm(), 0.01 * numeric.norm()) << name;
}

}  // namespace bridgerec
