#include "core/train/nipt/backward.h"

#include <vector>

#include <gtest/gtest.h>

#include "core/features/user_features.h"
#include "core/math/matrix.h"
#include "core/math/random.h"
#include "core/model/forward_pass.h"
#include "core/model/network.h"
#include "core/train/nipt/ranking_loss.h"
#include "tests/support/models/gradient_check.h"

namespace bridgerec {
namespace {

TEST(BackwardTest, MatchesFiniteDifferencesForEveryWeight) {
  constexpr Index kEmbeddingWidth = 3;
  constexpr Index kInputCount = 6;
  constexpr Index kMetaUnitCount = 4;
  constexpr Index kMappingUnitCount = 6;
  constexpr Index kOutputWidth = 5;
  RandomEngine random(3);
  const auto sample_matrix = [&](Index row_count, Index column_count) {
    return SampleGaussianMatrix(row_count, column_count, 0.7F, random);
  };
  const auto sample_layer = [&](Index input_count, Index output_count) {
    return Dense{sample_matrix(input_count, output_count), sample_matrix(1, output_count)};
  };
  const auto sample_user = [&](Index item_count, Index own_item_count) {
    return UserFeatures{sample_matrix(1, kInputCount), sample_matrix(item_count, kEmbeddingWidth),
                        own_item_count};
  };
  Network network{
      .center = sample_matrix(1, kInputCount),
      .scale = sample_matrix(1, kInputCount),
      .query = sample_matrix(kEmbeddingWidth, kEmbeddingWidth),
      .key = sample_matrix(kEmbeddingWidth, kEmbeddingWidth),
      .value = sample_matrix(kEmbeddingWidth, kEmbeddingWidth),
      .neighbor_item_offset = sample_matrix(1, 1),
      .meta_hidden = sample_layer(kEmbeddingWidth + kActivityFeatureCount, kMetaUnitCount),
      .meta_first = sample_layer(kMetaUnitCount, kMappingUnitCount * kInputCount),
      .meta_second = sample_layer(kMetaUnitCount, kMappingUnitCount * kOutputWidth),
      .shared = sample_layer(kInputCount, kOutputWidth),
      .skip = sample_matrix(kEmbeddingWidth, kOutputWidth)};
  network.skip *= 3;  // Increases the gradients of the attention weights.
  const std::vector<UserFeatures> users = {sample_user(4, 2), sample_user(1, 1), sample_user(5, 1),
                                           sample_user(3, 3)};
  std::vector<const UserFeatures*> batch;
  batch.reserve(users.size());
  for (const UserFeatures& user : users) batch.push_back(&user);
  const Matrix target_embeddings = sample_matrix(4, kOutputWidth);
  const Matrix sampled_items = sample_matrix(9, kOutputWidth);
  const Vector log_q = sample_matrix(1, 9);
  const auto compute_loss = [&] {
    return ComputeRankingLoss(RunForwardPass(network, batch).mapped_user_embeddings,
                              target_embeddings, sampled_items, log_q);
  };

  const Network gradient =
      RunBackwardPass(network, batch, RunForwardPass(network, batch), compute_loss().grad_users);
  ForEachWeight(
      [&](const char* name, Matrix& weights, const Matrix& analytic) {
        ExpectGradientMatches(name, weights, analytic, [&] { return compute_loss().value; });
      },
      network, gradient);
}

}  // namespace
}  // namespace bridgerec
