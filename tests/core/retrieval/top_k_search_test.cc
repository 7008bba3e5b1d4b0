#include "core/retrieval/top_k_search.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "core/dataset/item_index.h"
#include "core/math/matrix.h"
#include "core/math/random.h"
#include "core/retrieval/hit.h"
#include "core/retrieval/item_mask.h"
#include "core/retrieval/quantized_index.h"
#include "core/retrieval/scan_kernel.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

// Runs each test on every instruction set of the processor.
class TopKSearchTest : public ::testing::TestWithParam<int64_t> {
 protected:
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

  static std::vector<Hit> RankByBruteForce(const QuantizedIndex& index, const Matrix& query) {
    std::vector<Hit> hits;
    hits.reserve(index.size());
    for (const DomainItemIndex item_index : DomainItemIndex::Range(index.size())) {
      hits.push_back({index.Score(AsSpan(query), item_index), item_index});
    }
    std::ranges::stable_sort(hits, [](const Hit& a, const Hit& b) { return a.score > b.score; });
    return hits;
  }

  static void ExpectMatchesBruteForce(const Matrix& vectors, const Vector& priors,
                                      const Matrix& query) {
    const QuantizedIndex index = ValueOrThrow(QuantizedIndex::Build(vectors, priors));
    const std::vector<Hit> ranking = RankByBruteForce(index, query);
    for (const size_t count : {1, 10, 100}) {
      const std::vector<Hit> expected(ranking.begin(),
                                      ranking.begin() + std::min(count, ranking.size()));
      ASSERT_EQ(TopKSearch(index, AsSpan(query), count, ItemMask(index.size())).Finish(), expected)
          << vectors.rows() << " items x " << vectors.cols() << ", top " << count;
    }
  }

  Matrix SampleNormal(Index row_count, Index column_count, float standard_deviation = 1) {
    return SampleGaussianMatrix(row_count, column_count, standard_deviation, random_);
  }

  RandomEngine random_{7};
};

INSTANTIATE_TEST_SUITE_P(Targets, TopKSearchTest, ::testing::ValuesIn(ListScanTargets()),
                         [](const auto& target) { return hwy::TargetName(target.param); });

TEST_P(TopKSearchTest, MatchesBruteForceAtBoundarySizes) {
  for (const Index item_count : {0, 1, 15, 33, 63, 64, 65, 1001}) {
    for (const Index width : {0, 1, 3, 4, 7, 64, 65, 130}) {
      ExpectMatchesBruteForce(SampleNormal(item_count, width), SampleNormal(1, item_count),
                              SampleNormal(1, width));
    }
  }
  ExpectMatchesBruteForce(SampleNormal(200, QuantizedIndex::kMaxWidth), SampleNormal(1, 200),
                          SampleNormal(1, QuantizedIndex::kMaxWidth));
}

TEST_P(TopKSearchTest, BreaksTiesByLowerItemIndex) {
  ExpectMatchesBruteForce(SampleNormal(7, 16).replicate(100, 1), Vector::Zero(700),
                          SampleNormal(1, 16));
  ExpectMatchesBruteForce(SampleNormal(700, 5).array().round(), Vector::Ones(700),
                          SampleNormal(1, 5).array().round());
  ExpectMatchesBruteForce(SampleNormal(700, 8), Vector::Zero(700), Matrix::Zero(1, 8));
  ExpectMatchesBruteForce(Matrix::Zero(700, 8), Vector::Zero(700), SampleNormal(1, 8));
}

TEST_P(TopKSearchTest, OrdersItemsThatDifferByLessThanQuantizationStep) {
  for (const Index width : {2, 4, 64}) {
    for (const float noise : {1e-2F, 1e-4F, 1e-7F}) {
      for (int trial = 0; trial < 5; ++trial) {
        const Matrix vectors =
            SampleNormal(1, width).replicate(500, 1) + SampleNormal(500, width, noise);
        ExpectMatchesBruteForce(vectors, Vector::Constant(500, trial * 100.0F),
                                SampleNormal(1, width));
      }
    }
  }
}

// Item 90 outscores item 0 only through quantization errors that are parallel to the other vector,
// which is where the bound is tight.
TEST_P(TopKSearchTest, BoundsWorstCaseQuantizationErrorOfItemAndQuery) {
  Matrix vectors = Matrix::Zero(128, 64);
  Vector priors = Vector::Zero(128);
  Matrix query = Matrix::Constant(1, 64, 63);
  query(0) = 0;
  vectors.row(90).setConstant(0.49F);
  vectors(90, 0) = 127;
  priors[0] = 0.99F * query.row(0).dot(vectors.row(90));
  ExpectMatchesBruteForce(vectors, priors, query);

  query.setConstant(0.49F);
  query(0) = 63;
  vectors.row(90).setConstant(127);
  vectors(90, 0) = 0;
  ExpectMatchesBruteForce(vectors, priors *= 127.0F / 63, query);
}

TEST_P(TopKSearchTest, MatchesBruteForceAtExtremeValues) {
  const std::vector<float> magnitudes = {1e-42F, 1e-25F, 1e-12F, 1, 1e11F};
  for (const float item_magnitude : magnitudes) {
    for (const float other_magnitude : magnitudes) {
      ExpectMatchesBruteForce(SampleNormal(300, 12, item_magnitude), Vector::Zero(300),
                              SampleNormal(1, 12, other_magnitude));
      ExpectMatchesBruteForce(SampleNormal(300, 12, item_magnitude),
                              SampleNormal(1, 300, other_magnitude), SampleNormal(1, 12));
    }
  }
  // Every code is at its limit, where 16-bit sums would saturate.
  ExpectMatchesBruteForce(SampleNormal(300, 64).array().sign(), SampleNormal(1, 300),
                          Matrix::Ones(1, 64));
  ExpectMatchesBruteForce(Matrix::Ones(300, 64), SampleNormal(1, 300), -Matrix::Ones(1, 64));
  // The values of one vector differ by many orders of magnitude.
  ExpectMatchesBruteForce(SampleNormal(300, 64, 5).array().exp(), SampleNormal(1, 300),
                          SampleNormal(1, 64, 5).array().sinh());
}

TEST_P(TopKSearchTest, PaginatesMaskedItemsWithoutGapsOrDuplicates) {
  const QuantizedIndex index =
      ValueOrThrow(QuantizedIndex::Build(SampleNormal(333, 6).array().round(), Vector::Zero(333)));
  const Matrix query = SampleNormal(1, 6).array().round();
  for (const uint32_t stride : {1, 2, 100}) {
    ItemMask item_mask(index.size());
    for (const DomainItemIndex item_index : DomainItemIndex::Range(index.size())) {
      if (item_index.value() % stride != 0) item_mask.Exclude(item_index);
    }
    std::vector<Hit> expected = RankByBruteForce(index, query);
    std::erase_if(expected, [&](const Hit& hit) { return hit.item_index.value() % stride != 0; });
    std::vector<Hit> actual;
    for (auto page = TopKSearch(index, AsSpan(query), 7, item_mask).Finish(); !page.empty();
         page = TopKSearch(index, AsSpan(query), 7, item_mask, actual.back()).Finish()) {
      actual.append_range(page);
      ASSERT_LE(actual.size(), expected.size());
    }
    EXPECT_EQ(actual, expected);
  }
}

// Priors decrease by item and magnitudes by dimension, as in a trained model, so that every kind of
// bound prunes.
TEST_P(TopKSearchTest, BatchedSearchesWithScoreOffsetsMatchBruteForce) {
  const Index item_count = 9000;
  const Vector decay = Vector::LinSpaced(64, 0, -4).array().exp();
  const QuantizedIndex index =
      ValueOrThrow(QuantizedIndex::Build(SampleNormal(item_count, 64, 0.3F) * decay.asDiagonal(),
                                         Vector::LinSpaced(item_count, 8, 0)));
  std::vector<Matrix> queries(20);
  std::vector<TopKSearch> searches;
  std::vector<std::vector<Hit>> expected;
  for (Matrix& query : queries) {
    query =
        SampleNormal(1, 64, 0.2F * static_cast<float>(searches.size() + 1)) * decay.asDiagonal();
    TopKSearch& search = searches.emplace_back(index, AsSpan(query), 10, ItemMask(item_count));
    std::vector<Hit>& hits = expected.emplace_back();
    for (const DomainItemIndex item_index : DomainItemIndex::Range(item_count)) {
      hits.push_back({index.Score(AsSpan(query), item_index), item_index});
      if (random_() % 100 > 0) continue;
      const float score_offset = SampleNormal(1, 1, 2)(0);
      search.AddScoreOffset(item_index, score_offset);
      hits.back().score += score_offset;
    }
    std::ranges::partial_sort(hits, hits.begin() + 10, RanksBefore);
    hits.resize(10);
  }
  std::vector<TopKSearch*> batch(searches.size());
  std::iota(batch.begin(), batch.end(), searches.data());
  TopKSearch::ScanBatch(batch);
  for (size_t i = 0; i < searches.size(); ++i)
    EXPECT_EQ(std::move(searches[i]).Finish(), expected[i]);
}

}  // namespace
}  // namespace bridgerec
