#include "core/serving/recommender.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <ranges>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "core/model/model.h"
#include "core/model/scorer.h"
#include "core/serving/limits.h"
#include "core/store/user_tombstones.h"
#include "tests/core/serving/versions.h"
#include "tests/support/requests.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using ::testing::ElementsAre;

class RecommenderTest : public ::testing::Test {
 protected:
  v1::RecommendResponse GetResponse(const v1::RecommendRequest& request) const {
    v1::RecommendResponse response;
    ThrowIfError(recommender_.Recommend(request, response));
    return response;
  }

  std::string GetItemsAsText(const v1::RecommendRequest& request) const {
    const v1::RecommendResponse response = GetResponse(request);
    std::string text;
    for (const auto& item : response.items()) text += item.DebugString();
    return text;
  }

  History GetStoredHistory(const std::string& user_id) const {
    return dataset_.histories[dataset_.user_ids.Find(user_id).value()];
  }

  // Adds the events of `history` to `request`, in reverse order.
  void AddInlineHistory(History history, v1::RecommendRequest& request) const {
    for (const Event& event : std::views::reverse(history)) {
      const Domain& domain = dataset_.domains[music_.Contains(event.item_index) ? 1 : 0];
      v1::Event& inline_event = *request.add_history();
      inline_event.set_domain(domain.name);
      inline_event.set_item_id(std::string(domain.GetItemId(event.item_index)));
      inline_event.set_rating(domain.scale->FromUnit(event.rating));
      inline_event.mutable_time()->set_seconds(event.time);
    }
  }

  const Model& model_ = GetSmallVersion()->model;
  const Dataset& dataset_ = model_.dataset;
  const Domain& music_ = dataset_.domains[1];
  const Recommender recommender_{GetSmallVersion()};
};

TEST_F(RecommenderTest, StoredAndInlineHistoriesGiveSameItems) {
  int supplemented_count = 0;
  for (uint32_t user_index = 0; user_index < dataset_.user_ids.size(); ++user_index) {
    const std::string_view user_id = dataset_.user_ids[user_index];
    const History history = dataset_.histories[user_index];
    supplemented_count += model_.neighbors[user_index].empty() ? 0 : 1;
    v1::RecommendRequest anonymous_request = MakeRequest("");
    AddInlineHistory(history, anonymous_request);
    v1::RecommendRequest merged_request = MakeRequest(user_id);
    AddInlineHistory(history.first(1), merged_request);
    const std::string expected = GetItemsAsText(MakeRequest(user_id));
    ASSERT_EQ(GetItemsAsText(anonymous_request), expected) << user_id;
    ASSERT_EQ(GetItemsAsText(merged_request), expected) << user_id;
  }
  EXPECT_GT(supplemented_count, 100);
}

TEST_F(RecommenderTest, MergesInlineEventsWithStoredHistory) {
  const std::vector<Event> new_events = {
      {.item_index = music_.ToItemIndex(DomainItemIndex(20)), .rating = 1, .time = 1'800'000'000}};
  v1::RecommendRequest merged_request = MakeRequest("customer-1");
  AddInlineHistory(new_events, merged_request);
  v1::RecommendRequest anonymous_request = MakeRequest("");
  AddInlineHistory(new_events, anonymous_request);
  AddInlineHistory(GetStoredHistory("customer-1"), anonymous_request);
  EXPECT_EQ(GetItemsAsText(merged_request), GetItemsAsText(anonymous_request));
  EXPECT_NE(GetItemsAsText(merged_request), GetItemsAsText(MakeRequest("customer-1")));
}

TEST_F(RecommenderTest, UnknownUserGetsBestSellersAndIsReportedUnrecognized) {
  v1::RecommendRequest request = MakeRequest("unknown user");
  for (const char* domain : {"movies", "pets"}) {
    v1::Event& event = *request.add_history();
    event.set_domain(domain);
    event.set_item_id("unknown item");
  }
  const v1::RecommendResponse response = GetResponse(request);
  EXPECT_EQ(response.basis(), v1::BASIS_POPULAR);
  EXPECT_EQ(response.model_version(), "v1");
  EXPECT_TRUE(response.unrecognized().user_id());
  EXPECT_THAT(response.unrecognized().history_indexes(), ElementsAre(0, 1));
  ASSERT_EQ(response.items_size(), 10);
  for (int rank = 0; rank < 10; ++rank)
    EXPECT_EQ(response.items(rank).item_id(), music_.GetItemId(DomainItemIndex(rank)));

  EXPECT_EQ(GetResponse(MakeRequest("customer-1")).basis(), v1::BASIS_PERSONALIZED);
  EXPECT_FALSE(GetResponse(MakeRequest("customer-1")).has_unrecognized());
}

TEST_F(RecommenderTest, PagesListEachItemOnceExceptHistoryAndExcludedItems) {
  std::set<std::string> expected;
  for (const DomainItemIndex item_index : music_.indexes() | std::views::drop(1))
    expected.emplace(music_.GetItemId(item_index));
  for (const Event& event : GetStoredHistory("customer-300")) {
    if (music_.Contains(event.item_index))
      expected.erase(std::string(music_.GetItemId(event.item_index)));
  }
  ASSERT_LT(expected.size(), music_.size() - 1);
  v1::RecommendRequest request = MakeRequest("customer-300");
  request.add_exclude_item_ids(std::string(music_.GetItemId(DomainItemIndex(0))));
  request.add_exclude_item_ids("unknown item");
  float previous_score = INFINITY;
  do {
    const v1::RecommendResponse page = GetResponse(request);
    ASSERT_EQ(page.items_size(), std::min<size_t>(10, expected.size()));
    for (const auto& item : page.items()) {
      ASSERT_EQ(expected.erase(item.item_id()), 1);
      ASSERT_LE(item.score(), previous_score);
      previous_score = item.score();
    }
    request.set_page_token(page.next_page_token());
    ASSERT_EQ(request.page_token().empty(), expected.empty());
  } while (!expected.empty());
}

TEST_F(RecommenderTest, RejectsPageTokenOfAnotherUserOrVersion) {
  v1::RecommendRequest request = MakeRequest("customer-1");
  request.set_page_token(GetResponse(request).next_page_token());
  v1::RecommendResponse response;
  EXPECT_THAT(Recommender(MakeVersion("v2", model_)).Recommend(request, response),
              FailsWith(absl::StatusCode::kAborted, "page_token"));
  request.set_user_id("customer-2");
  EXPECT_THAT(recommender_.Recommend(request, response), IsInvalidArgument("page_token"));
}

TEST_F(RecommenderTest, ScoreMatchesRecommendAndKeepsRequestOrder) {
  for (const char* user_id : {"customer-1", "unknown user"}) {
    const v1::RecommendResponse page = GetResponse(MakeRequest(user_id));
    v1::ScoreRequest request;
    request.set_target_domain("music");
    request.set_user_id(user_id);
    for (int rank = 9; rank >= 0; --rank) request.add_item_ids(page.items(rank).item_id());
    request.add_item_ids("unknown item");
    v1::ScoreResponse response;
    ThrowIfError(recommender_.Score(request, response));
    ASSERT_EQ(response.items_size(), 11);
    EXPECT_EQ(response.basis(), page.basis());
    for (int i = 0; i < 10; ++i) {
      EXPECT_TRUE(response.items(i).known());
      EXPECT_EQ(response.items(i).score(), page.items(9 - i).score());
      EXPECT_EQ(response.items(i).rating(), page.items(9 - i).rating());
    }
    EXPECT_FALSE(response.items(10).known());
    EXPECT_NEAR(response.items(10).rating(), 3.7, 1.1);
  }
}

TEST_F(RecommenderTest, TopItemsWithCooccurrenceOffsetsMatchFullSort) {
  const Head& head = model_.heads[0];
  const CooccurrenceModel& cooccurrence = head.nipt()->cooccurrence;
  size_t related_item_count = 0;
  for (uint32_t user_index = 0; user_index < 60; ++user_index) {
    related_item_count += cooccurrence.LookUpRelatedItems(dataset_.histories[user_index]).size();
    const std::unique_ptr<Scorer> scorer = CreateScorer(model_, head, user_index);
    std::vector<Hit> all_hits;
    for (const DomainItemIndex item_index : music_.indexes())
      all_hits.push_back({scorer->Score(item_index), item_index});
    std::ranges::sort(all_hits, RanksBefore);
    ASSERT_EQ(scorer->FindTopItems(7, ItemMask(all_hits.size()), all_hits[2]),
              std::vector(all_hits.begin() + 3, all_hits.begin() + 10));
  }
  EXPECT_GT(related_item_count, 100);
  EXPECT_GT(cooccurrence.weights.norm(), 0);
}

TEST_F(RecommenderTest, SimilarItemsOmitsRatingsAndReportsUnknownItem) {
  v1::SimilarItemsRequest request;
  request.set_domain("music");
  request.set_item_id(std::string(music_.GetItemId(DomainItemIndex(0))));
  request.set_page_size(kMaxPageSize);
  v1::SimilarItemsResponse response;
  ThrowIfError(recommender_.SimilarItems(request, response));
  EXPECT_EQ(response.basis(), v1::BASIS_PERSONALIZED);
  EXPECT_FALSE(response.has_unrecognized());
  EXPECT_EQ(response.items_size(), music_.size() - 1);
  for (const v1::RecommendedItem& item : response.items()) {
    EXPECT_NE(item.item_id(), request.item_id());
    EXPECT_FALSE(item.has_rating());
  }

  request.set_item_id("unknown item");
  request.add_exclude_categories("unknown category");
  response.Clear();
  ThrowIfError(recommender_.SimilarItems(request, response));
  EXPECT_EQ(response.basis(), v1::BASIS_POPULAR);
  EXPECT_TRUE(response.unrecognized().item_id());
  EXPECT_THAT(response.unrecognized().history_indexes(), ElementsAre());
  EXPECT_THAT(response.unrecognized().categories(), ElementsAre("unknown category"));
}

TEST_F(RecommenderTest, FindTargetNameReturnsCanonicalSpellingOfTargetsOnly) {
  EXPECT_EQ(recommender_.FindTargetName("MUSIC"), "music");
  EXPECT_EQ(recommender_.FindTargetName("movies"), "");
}

TEST_F(RecommenderTest, ListUserIdsOmitsErasedUsers) {
  std::vector<std::string_view> expected = recommender_.ListUserIds();
  EXPECT_EQ(expected.size(), dataset_.user_ids.size());
  ASSERT_EQ(std::erase(expected, "customer-1"), 1);
  UserTombstones tombstones;
  tombstones.Add("customer-1");
  EXPECT_EQ(recommender_.CloneWithTombstones(tombstones)->ListUserIds(), expected);
}

TEST_F(RecommenderTest, ErrorNamesInvalidField) {
  using Request = v1::RecommendRequest;
  const std::string long_id(kMaxIdBytes + 1, 'x');
  const std::vector<std::pair<std::function<void(Request&)>, std::string>> cases = {
      {[](Request& r) { r.clear_target_domain(); }, "target_domain is required"},
      {[](Request& r) { r.set_page_size(-1); }, "page_size"},
      {[](Request& r) { r.set_page_size(kMaxPageSize + 1); }, "page_size is 1001"},
      {[](Request& r) { r.set_page_token("?"); }, "page_token"},
      {[&](Request& r) { r.set_user_id(long_id); }, "user_id"},
      {[&](Request& r) { r.add_exclude_item_ids(long_id); }, "exclude_item_ids"},
      {[](Request& r) { r.add_history(); }, "history[1].domain is required"},
      {[](Request& r) { r.mutable_history(0)->clear_item_id(); }, "history[0].item_id"},
      {[](Request& r) { r.mutable_history(0)->set_rating(NAN); }, "history[0].rating"},
      {[](Request& r) { r.mutable_history(0)->set_rating(6); }, "history[0].rating 6 is outside"},
      {[](Request& r) { r.mutable_history(0)->mutable_time()->set_seconds(INT64_MAX); },
       "history[0].time"},
      {[](Request& r) {
         while (r.history_size() <= kMaxHistoryEvents) r.add_history();
       },
       "limit is 10000"},
      {[](Request& r) {
         while (r.exclude_item_ids_size() <= kMaxItemIds) r.add_exclude_item_ids();
       },
       "limit is 10000"},
  };
  v1::RecommendResponse response;
  for (const auto& [invalidate, expected_message] : cases) {
    Request request = MakeRequest("");
    AddInlineHistory(dataset_.histories[0].first(1), request);
    invalidate(request);
    EXPECT_THAT(recommender_.Recommend(request, response), IsInvalidArgument(expected_message));
  }
  EXPECT_THAT(
      recommender_.Recommend(MakeRequest("", "movies"), response),
      FailsWith(absl::StatusCode::kNotFound, "is not a target of this model, which has: music"));
  v1::ScoreResponse score_response;
  EXPECT_THAT(recommender_.Score({}, score_response), IsInvalidArgument("item_ids is required"));
}

}  // namespace
}  // namespace bridgerec
