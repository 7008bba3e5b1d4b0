#include "core/retrieval/neighbor_index.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/features/user_features.h"
#include "core/math/matrix.h"
#include "core/model/model.h"
#include "core/model/neighbor_pool.h"
#include "core/model/supplementing.h"
#include "tests/support/datasets/datasets.h"
#include "tests/support/models/models.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

TEST(NeighborIndexTest, HnswRecallsExactNeighborsOfTrainedEmbeddings) {
  const Model model = ValueOrThrow(TrainForTest(MakeSampleDataset({"movies", "music"}, 1),
                                                {"music"}, {.step_count = 1}))
                          .model;
  const Matrix& item_embeddings = model.item_statistics.embeddings;
  const NeighborPool& pool = model.neighbor_pool;
  Matrix candidates(pool.user_indexes.size(), item_embeddings.cols());
  for (Index row = 0; row < candidates.rows(); ++row) {
    candidates.row(row) = FoldIn(item_embeddings, model.dataset.histories[pool.user_indexes[row]]);
  }
  const NeighborIndex exact_index = NeighborIndex::BuildExact(candidates);
  double found_count = 0;
  double expected_count = 0;
  for (size_t user_index = 0; user_index < model.dataset.histories.size(); user_index += 20) {
    const Vector query = FoldIn(item_embeddings, model.dataset.histories[user_index]);
    const Vector products = query * candidates.transpose();
    std::vector<float> partitioned(products.begin(), products.end());
    std::ranges::nth_element(partitioned, partitioned.begin() + kNeighborCount - 1, std::greater());
    const auto is_nearest = [&](uint32_t row) {
      return products[row] >= partitioned[kNeighborCount - 1] - 1e-6F;
    };
    ASSERT_EQ(std::ranges::count_if(exact_index.Search(query, kNeighborCount).values, is_nearest),
              kNeighborCount);
    found_count +=
        std::ranges::count_if(pool.index.Search(query, kNeighborCount).values, is_nearest);
    expected_count += kNeighborCount;
  }
  EXPECT_GE(found_count / expected_count, 0.9);
}

TEST(NeighborIndexTest, ReturnsAtMostTheIndexedRows) {
  const Matrix vectors = Matrix::Identity(2, 2);
  const Matrix query{{0.2F, 0.9F}};
  for (const auto build_index : {NeighborIndex::BuildExact, NeighborIndex::BuildHnsw}) {
    const NeighborIndex index =
        ValueOrThrow(NeighborIndex::Deserialize(build_index(vectors).Serialize()));
    EXPECT_THAT(index.Search(query, 5).values, ElementsAre(1, 0));
    EXPECT_THAT(build_index(Matrix(0, 2)).Search(query, 5).values, IsEmpty());
  }
}

}  // namespace
}  // namespace bridgerec
