#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <ranges>
#include <span>
#include <vector>

#include <gtest/gtest.h>

#include "core/base/ragged.h"
#include "core/dataset/dataset.h"
#include "core/dataset/event.h"
#include "core/model/attribution.h"
#include "core/model/head.h"
#include "core/model/item_rules.h"
#include "core/model/model.h"
#include "core/model/scorer.h"
#include "core/retrieval/hit.h"
#include "core/retrieval/item_mask.h"
#include "tests/support/datasets/datasets.h"
#include "tests/support/models/models.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

bool HasPositiveEvent(History history, const auto& matches_item) {
  return std::ranges::any_of(history, [&](const Event& event) {
    return event.is_positive() && matches_item(event.item_index);
  });
}

class ExplanationTest : public ::testing::Test {
 protected:
  // Returns the score of `item_index` for `history` without the event on `removed_item`.
  float ScoreWithoutItem(History history, ItemIndex removed_item,
                         DomainItemIndex item_index) const {
    std::vector<Event> events(std::from_range, history);
    std::erase_if(events, [&](const Event& event) { return event.item_index == removed_item; });
    return CreateScorer(model_, head_, std::nullopt, events)->Score(item_index);
  }

  const Model model_ =
      ValueOrThrow(TrainForTest(MakeSampleDataset({"movies", "music"}, 0.5), {"music"}, {})).model;
  const Head& head_ = model_.heads[0];
  const Dataset& dataset_ = model_.dataset;
};

TEST_F(ExplanationTest, FirstAttributionUsuallyMatchesLeaveOneOut) {
  const std::vector<bool> explainable_item_mask(dataset_.item_count(), true);
  int explained_count = 0;
  int match_count = 0;
  for (uint32_t user_index = 0; user_index < dataset_.user_ids.size(); user_index += 3) {
    const History history = dataset_.histories[user_index];
    if (history.size() < 6 || history.size() > 12) continue;
    const std::unique_ptr<Scorer> scorer = CreateScorer(model_, head_, user_index);
    const Hit top_hit = scorer->FindTopItems(5, ItemMask(head_.ranking_index.size()))[0];
    const Ragged<Attribution> attributions =
        scorer->ComputeAttributions(model_, history, {&top_hit, 1}, explainable_item_mask);
    if (attributions[0].empty()) continue;
    const Event& most_influential = *std::ranges::min_element(history, {}, [&](const Event& event) {
      return ScoreWithoutItem(history, event.item_index, top_hit.item_index);
    });
    ++explained_count;
    if (attributions[0][0].item_index == most_influential.item_index) ++match_count;
    for (const Attribution& attribution : attributions[0])
      ASSERT_EQ(std::ranges::count(history, attribution.item_index, &Event::item_index), 1);
  }
  EXPECT_GT(explained_count, 150);
  // A random choice would match one time in nine.
  EXPECT_GT(match_count, explained_count / 2);
}

TEST_F(ExplanationTest, RulesMatchSharedUserCountsAndHaveMinimumSupport) {
  std::vector<History> shared_histories;
  for (uint32_t user_index = 0; user_index < dataset_.user_ids.size(); ++user_index) {
    const History history = dataset_.histories[user_index];
    const auto has_event_in = [&](const Domain& domain) {
      return HasPositiveEvent(history, [&](ItemIndex item) { return domain.Contains(item); });
    };
    if (std::ranges::all_of(dataset_.domains, has_event_in)) shared_histories.push_back(history);
  }
  const auto count_users = [&](ItemIndex first, ItemIndex second) {
    return static_cast<float>(std::ranges::count_if(shared_histories, [&](History history) {
      return HasPositiveEvent(history, [&](ItemIndex item) { return item == first; }) &&
             HasPositiveEvent(history, [&](ItemIndex item) { return item == second; });
    }));
  };
  const ItemIndex antecedent = dataset_.domains[0].ToItemIndex(DomainItemIndex(3));
  const std::span<const ItemRule> rules = head_.nipt()->rules.by_antecedent[antecedent.value()];
  ASSERT_GT(rules.size(), 5);
  for (const ItemRule& rule : rules) {
    const ItemIndex consequent = dataset_.domains[1].ToItemIndex(rule.consequent);
    const float support_count = count_users(antecedent, consequent);
    EXPECT_GE(support_count, 5);
    EXPECT_FLOAT_EQ(rule.confidence, support_count / count_users(antecedent, antecedent));
    EXPECT_FLOAT_EQ(
        rule.lift, rule.confidence * shared_histories.size() / count_users(consequent, consequent));
  }
}

}  // namespace
}  // namespace bridgerec
