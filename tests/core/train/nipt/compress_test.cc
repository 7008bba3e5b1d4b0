#include "core/train/nipt/compress.h"

#include <cstddef>
#include <vector>

#include <gtest/gtest.h>

#include "core/base/thread_pool.h"
#include "core/dataset/event.h"
#include "core/features/user_features.h"
#include "core/math/matrix.h"
#include "core/math/random.h"
#include "core/model/forward_pass.h"
#include "core/model/model.h"
#include "core/model/network.h"
#include "core/model/supplementing.h"
#include "tests/support/models/models.h"

namespace bridgerec {
namespace {

TEST(CompressTest, PreservesScoresIfUserRankIsAtMostWidth) {
  constexpr size_t kUserCount = 6;
  constexpr Index kWidth = kUserCount - 1;  // The rank of the centered users.
  constexpr Index kItemCount = 50;
  const Model model = TrainSmallModel().model;
  const Network& network = model.heads[0].nipt()->network;
  std::vector<UserFeatures> user_features;
  std::vector<const UserFeatures*> batch;
  user_features.reserve(kUserCount);
  for (size_t user_index = 0; user_index < kUserCount; ++user_index) {
    const History history = model.dataset.histories[user_index];
    batch.push_back(&user_features.emplace_back(ComputeUserFeatures(
        model.item_statistics, history, SupplementHistory(history, {}, {}, 5))));
  }
  const Matrix users = RunForwardPass(network, batch).mapped_user_embeddings;
  const Vector mean = users.colwise().mean();
  RandomEngine random(1);
  const Matrix items = SampleGaussianMatrix(kItemCount, network.output_width(), 1, random);

  const CompressedModel compressed = CompressModel(network, {mean, users.rowwise() - mean}, items,
                                                   Vector::Ones(kItemCount), kWidth, ThreadPool(1));
  ASSERT_EQ(compressed.item_vectors.cols(), kWidth);
  const Matrix queries = RunForwardPass(compressed.network, batch).mapped_user_embeddings;
  const Matrix scores =
      (queries * compressed.item_vectors.transpose()).rowwise() + compressed.priors;
  EXPECT_TRUE(scores.isApprox(users * items.transpose(), 1e-3F));
}

}  // namespace
}  // namespace bridgerec
