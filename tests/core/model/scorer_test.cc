#include "core/model/scorer.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/base/ragged.h"
#include "core/base/thread_pool.h"
#include "core/dataset/domain.h"
#include "core/dataset/event.h"
#include "core/dataset/item_index.h"
#include "core/features/user_rating_features.h"
#include "core/math/matrix.h"
#include "core/model/attribution.h"
#include "core/model/best_seller_scorer.h"
#include "core/model/cooccurrence_model.h"
#include "core/model/head.h"
#include "core/model/model.h"
#include "core/model/neighbor_pool.h"
#include "core/model/network.h"
#include "core/model/nipt_scorer.h"
#include "core/model/user_factor_scorer.h"
#include "core/retrieval/hit.h"
#include "core/retrieval/item_mask.h"
#include "core/retrieval/neighbor_index.h"
#include "core/retrieval/quantized_index.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using ::testing::ElementsAre;
using ::testing::FloatEq;
using ::testing::IsEmpty;
using ::testing::NotNull;
using ::testing::Pointwise;
using ::testing::WhenDynamicCastTo;

// The source has items 0 and 1, the target has items 2 to 4, and an unused domain has item 5.
constexpr size_t kItemCount = 6;
constexpr ItemIndex kFirstSourceItem(0);
constexpr ItemIndex kSecondSourceItem(1);
constexpr ItemIndex kFirstTargetItem(2);
constexpr ItemIndex kUnusedDomainItem(5);
// The three items of the target, then two cold items.
constexpr size_t kCatalogSize = 5;

Domain MakeDomain(uint32_t first_item_index, uint32_t item_count) {
  Domain domain;
  std::vector<ItemIndex> item_indexes;
  for (uint32_t index = first_item_index; index < first_item_index + item_count; ++index) {
    domain.item_ids.Add(std::to_string(index));
    item_indexes.emplace_back(index);
  }
  domain.index_map = ItemIndexMap(std::move(item_indexes));
  return domain;
}

// Returns a network whose output is the user embedding.
Network MakeIdentityNetwork() {
  return {.center = Vector::Zero(4),
          .scale = Vector::Ones(4),
          .query = Matrix::Zero(2, 2),
          .key = Matrix::Zero(2, 2),
          .value = Matrix::Zero(2, 2),
          .neighbor_item_offset = Matrix::Zero(1, 1),
          .meta_hidden = {Matrix::Zero(4, 1), Matrix::Zero(1, 1)},
          .meta_first = {Matrix::Zero(1, 4), Matrix::Zero(1, 4)},
          .meta_second = {Matrix::Zero(1, 2), Matrix::Zero(1, 2)},
          .shared = {Matrix::Identity(4, 2), Matrix::Zero(1, 2)},
          .skip = Matrix::Zero(2, 2)};
}

// Returns a NIPT model with one stored user, whose history is kSecondSourceItem and whose query is
// therefore (0, 1). A rating is the item's one rating feature plus an eighth of the affinity.
Model MakeNiptModel() {
  Model model;
  model.dataset.domains = {MakeDomain(0, 2), MakeDomain(2, 3), MakeDomain(5, 1)};
  model.dataset.user_ids.Add("user");
  model.dataset.histories.AddRow(std::vector<Event>{{.item_index = kSecondSourceItem}});
  model.item_statistics = {.embeddings = Matrix{{1, 0}, {0, 1}, {1, 0}, {0, 1}, {0, 1}, {1, 0}},
                           .time_bucket_distribution = Matrix(kItemCount, 0),
                           .log_sales = Vector::Zero(kItemCount),
                           .expected_ratings = Vector::Zero(kItemCount)};
  model.attended_item_count = 2;
  model.neighbor_pool = NeighborPool::Build(
      {0}, model.dataset.histories, model.item_statistics.embeddings, NeighborIndex::BuildExact);

  Head& head = model.heads.emplace_back();
  head.domain_index = 1;
  head.source_domain_indexes = {0};
  head.input_item_mask = BuildInputItemMask(model.dataset, 1, {0});
  head.parameters = NiptParameters{.network = MakeIdentityNetwork()};
  head.ranking_index = ValueOrThrow(
      QuantizedIndex::Build(Matrix{{1, -1}, {0, 1}, {0, 2}}, Vector{{0.5F, 0.25F, 0}}));
  head.best_seller_index = ValueOrThrow(QuantizedIndex::Build(Matrix(3, 0), Vector{{3, 2, 1}}));
  head.rating_head = {.weights = Matrix::Zero(kUserRatingFeatureCount, 2),
                      .user_bias_weights = Vector::Zero(4),
                      .item_rating_features = Matrix{{0.75F}, {0.5F}, {0.25F}, {0.625F}}};
  head.rating_head.weights.row(0) << 1, 0.125F;
  model.PrecomputeNeighbors(ThreadPool(1));
  return model;
}

// Returns MakeNiptModel with a baseline's head, under which the stored user's query is (0, 2).
Model MakeBaselineModel() {
  Model model = MakeNiptModel();
  model.heads[0].parameters = BaselineParameters{.user_factors = Matrix{{0, 2, 1, 0.125F}}};
  return model;
}

std::vector<float> ScoreAllItems(const Scorer& scorer) {
  std::vector<float> scores;
  for (const DomainItemIndex item_index : DomainItemIndex::Range(kCatalogSize)) {
    scorer.Prefetch(item_index);
    scores.push_back(scorer.Score(item_index));
  }
  return scores;
}

std::vector<float> PredictAllRatings(const Scorer& scorer) {
  std::vector<float> ratings;
  for (const DomainItemIndex item_index : DomainItemIndex::Range(kCatalogSize))
    ratings.push_back(scorer.PredictRating(item_index));
  return ratings;
}

// One implementation of Scorer and its expected outputs, each by DomainItemIndex.
struct ScorerCase {
  std::string name;
  Model (*make_model)();
  std::optional<uint32_t> user_index;
  bool is_personalized = false;
  std::vector<float> scores;
  std::vector<float> scores_at_factor_two;
  std::vector<float> ratings;
  size_t attribution_count = 0;  // Over the three items of the target.
};

void PrintTo(const ScorerCase& scorer_case, std::ostream* stream) { *stream << scorer_case.name; }

class ScorerTest : public ::testing::TestWithParam<ScorerCase> {
 protected:
  const Model model_ = GetParam().make_model();
  const std::unique_ptr<Scorer> scorer_ =
      CreateScorer(model_, model_.heads[0], GetParam().user_index);
};

INSTANTIATE_TEST_SUITE_P(
    Implementations, ScorerTest,
    ::testing::Values(ScorerCase{.name = "Nipt",
                                 .make_model = MakeNiptModel,
                                 .user_index = 0,
                                 .is_personalized = true,
                                 .scores = {-0.5F, 1.25F, 2, 0, 0},
                                 .scores_at_factor_two = {-1.5F, 2.25F, 4, 0, 0},
                                 .ratings = {0.625F, 0.625F, 0.5F, 0.625F, 0.625F},
                                 .attribution_count = 2},
                      ScorerCase{.name = "UserFactor",
                                 .make_model = MakeBaselineModel,
                                 .user_index = 0,
                                 .is_personalized = true,
                                 .scores = {-1.5F, 2.25F, 4, 0, 0},
                                 .scores_at_factor_two = {-3.5F, 4.25F, 8, 0, 0},
                                 .ratings = {0.5F, 0.75F, 0.75F, 0.625F, 0.625F}},
                      ScorerCase{.name = "BestSeller",
                                 .make_model = MakeNiptModel,
                                 .scores = {3, 2, 1, 0, 0},
                                 .scores_at_factor_two = {3, 2, 1, 0, 0},
                                 .ratings = {0.75F, 0.5F, 0.25F, 0.625F, 0.625F}}),
    ::testing::PrintToStringParamName());

TEST_P(ScorerTest, ReportsPersonalization) {
  EXPECT_EQ(scorer_->is_personalized(), GetParam().is_personalized);
  EXPECT_EQ(scorer_->query().empty(), !GetParam().is_personalized);
}

TEST_P(ScorerTest, ScoresItemsAndGivesColdItemsZero) {
  EXPECT_EQ(ScoreAllItems(*scorer_), GetParam().scores);
}

TEST_P(ScorerTest, PredictsRatingsAndTreatsUnknownItemAsAverage) {
  EXPECT_EQ(PredictAllRatings(*scorer_), GetParam().ratings);
  EXPECT_EQ(scorer_->PredictRating(std::nullopt), 0.625F);
}

TEST_P(ScorerTest, SearchesAndPaginatesInOrderOfScore) {
  std::vector<Hit> expected;
  for (const DomainItemIndex item_index : DomainItemIndex::Range(kCatalogSize))
    expected.push_back({GetParam().scores[item_index.value()], item_index});
  std::ranges::sort(expected, RanksBefore);
  EXPECT_EQ(scorer_->FindTopItems(10, ItemMask(kCatalogSize)), expected);

  std::optional<Hit> cursor;
  for (const Hit& hit : expected) {
    EXPECT_THAT(scorer_->FindTopItems(1, ItemMask(kCatalogSize), cursor), ElementsAre(hit));
    cursor = hit;
  }
  EXPECT_THAT(scorer_->FindTopItems(1, ItemMask(kCatalogSize), cursor), IsEmpty());
}

TEST_P(ScorerTest, ScalesPersonalScoreButNotPriorsOrRatings) {
  scorer_->ScalePersonalScore(2);
  EXPECT_EQ(ScoreAllItems(*scorer_), GetParam().scores_at_factor_two);
  EXPECT_EQ(PredictAllRatings(*scorer_), GetParam().ratings);
}

TEST_P(ScorerTest, ReturnsOneAttributionRowPerHit) {
  const std::vector<Hit> hits = scorer_->FindTopItems(10, ItemMask(kCatalogSize));
  const Ragged<Attribution> attributions = scorer_->ComputeAttributions(
      model_, model_.dataset.histories[0], hits, std::vector<bool>(kItemCount, true));
  EXPECT_EQ(attributions.size(), hits.size());
  EXPECT_EQ(attributions.values.size(), GetParam().attribution_count);
  for (const Attribution& attribution : attributions.values)
    EXPECT_EQ(attribution.item_index, kSecondSourceItem);
}

TEST(CreateScorerTest, NiptPrefersMergedHistoryToStoredHistory) {
  const Model model = MakeNiptModel();
  const std::vector<Event> history = {{.item_index = kFirstSourceItem}};
  for (const std::optional<uint32_t> user_index : {std::optional(0U), std::optional<uint32_t>()}) {
    const std::unique_ptr<Scorer> scorer = CreateScorer(model, model.heads[0], user_index, history);
    EXPECT_THAT(scorer.get(), WhenDynamicCastTo<NiptScorer*>(NotNull()));
    EXPECT_THAT(ScoreAllItems(*scorer), ElementsAre(1.5F, 0.25F, 0, 0, 0));
  }
}

TEST(CreateScorerTest, NiptRanksBestSellersWithoutPositiveInputEvent) {
  const Model model = MakeNiptModel();
  for (const Event& event : {Event{.item_index = kUnusedDomainItem},
                             Event{.item_index = kFirstSourceItem, .weight = 0}}) {
    const std::unique_ptr<Scorer> scorer =
        CreateScorer(model, model.heads[0], std::nullopt, {&event, 1});
    EXPECT_FALSE(scorer->is_personalized());
    EXPECT_THAT(ScoreAllItems(*scorer), ElementsAre(3, 2, 1, 0, 0));
  }
}

TEST(CreateScorerTest, BaselineIgnoresMergedHistory) {
  const Model model = MakeBaselineModel();
  const std::vector<Event> history = {{.item_index = kFirstSourceItem}};
  const std::unique_ptr<Scorer> scorer = CreateScorer(model, model.heads[0], 0, history);
  EXPECT_THAT(scorer.get(), WhenDynamicCastTo<UserFactorScorer*>(NotNull()));
  EXPECT_THAT(ScoreAllItems(*scorer), ElementsAre(-1.5F, 2.25F, 4, 0, 0));
  EXPECT_THAT(CreateScorer(model, model.heads[0], std::nullopt, history).get(),
              WhenDynamicCastTo<BestSellerScorer*>(NotNull()));
}

TEST(CreateScorerTest, BaselineWithoutUserFactorsRanksBestSellers) {
  Model model = MakeBaselineModel();
  model.heads[0].parameters = BaselineParameters();
  EXPECT_THAT(CreateScorer(model, model.heads[0], 0).get(),
              WhenDynamicCastTo<BestSellerScorer*>(NotNull()));
}

TEST(NiptScorerTest, AddsAndScalesCooccurrenceOffsets) {
  Model model = MakeNiptModel();
  CooccurrenceModel& cooccurrence = model.heads[0].nipt()->cooccurrence;
  cooccurrence.related_items = GroupByRow<RelatedItem>(kItemCount, [](const auto& emit) {
    emit(kSecondSourceItem.value(), RelatedItem{DomainItemIndex(0), 99});
  });
  cooccurrence.weights = Vector{{0, 1, 0}};
  const std::unique_ptr<Scorer> scorer = CreateScorer(model, model.heads[0], 0);
  scorer->ScalePersonalScore(2);
  const Hit expected{scorer->Score(DomainItemIndex(0)), DomainItemIndex(0)};
  EXPECT_FLOAT_EQ(expected.score, -1.5F + 2 * std::log(100.0F));
  EXPECT_THAT(scorer->FindTopItems(1, ItemMask(kCatalogSize)), ElementsAre(expected));
}

TEST(NiptScorerTest, WarmStartChangesScoresButNotRatings) {
  Model model = MakeNiptModel();
  const std::vector<Event> history = {{.item_index = kFirstTargetItem}};
  const std::vector<float> cold_start_ratings =
      PredictAllRatings(*CreateScorer(model, model.heads[0], std::nullopt, history));
  // The query (1, 0) gains three times the target history embedding (1, 0).
  model.heads[0].nipt()->warm_start = {.embedding_to_query = Matrix::Identity(2, 2),
                                       .weights = Vector{{1, 0, 0}}};
  const std::unique_ptr<Scorer> scorer = CreateScorer(model, model.heads[0], std::nullopt, history);
  EXPECT_THAT(ScoreAllItems(*scorer), Pointwise(FloatEq(), {4.5F, 0.25F, 0.0F, 0.0F, 0.0F}));
  EXPECT_EQ(PredictAllRatings(*scorer), cold_start_ratings);
}

}  // namespace
}  // namespace bridgerec
