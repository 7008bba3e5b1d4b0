#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "core/base/ragged.h"
#include "core/dataset/event.h"
#include "core/dataset/item_index.h"
#include "core/math/matrix.h"
#include "core/math/random.h"
#include "core/train/baselines/descent.h"
#include "core/train/baselines/factorization.h"
#include "core/train/baselines/ptupcdr.h"
#include "tests/support/models/gradient_check.h"

namespace bridgerec {
namespace {

TEST(PtupcdrGradientTest, MatchesFiniteDifferences) {
  RandomEngine random(3);
  // Under the softmax, a unit's bias has a gradient only if the unit is active for some of a user's
  // items and not for others, so there are many items with a large variance.
  const Factors source_factors{SampleGaussianMatrix(2, 3, 1, random),
                               SampleGaussianMatrix(8, 3, 2, random)};
  Ragged<Event> histories{.offsets = {0, 5, 9}};
  for (const uint32_t item : {0, 1, 2, 3, 4, 1, 5, 6, 7})
    histories.values.push_back({ItemIndex(item)});
  const std::vector<uint32_t> users = {0, 1};
  const Matrix target_embeddings = SampleGaussianMatrix(2, 3, 1, random);
  PersonalizedBridge bridge(3, random);
  const std::vector<Matrix*> weights = bridge.ListWeights();
  for (Matrix* matrix : weights)
    *matrix = SampleGaussianMatrix(matrix->rows(), matrix->cols(), 0.4F, random);
  const auto compute_loss = [&] {
    return ComputeDistanceLoss(bridge.Forward(source_factors, histories, users).mapped_users,
                               target_embeddings);
  };

  std::vector<Matrix> gradients;
  bridge.Backward(bridge.Forward(source_factors, histories, users), compute_loss().grad_users,
                  gradients);
  ASSERT_EQ(gradients.size(), weights.size());
  // Skips the last matrix, a bias under a softmax, whose gradient is 0.
  for (size_t index = 0; index + 1 < gradients.size(); ++index) {
    ExpectGradientMatches(std::to_string(index), *weights[index], gradients[index],
                          [&] { return compute_loss().value; });
  }
}

}  // namespace
}  // namespace bridgerec
