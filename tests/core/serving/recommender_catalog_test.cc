#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <format>
#include <functional>
#include <map>
#include <memory>
#include <random>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>

#include "core/dataset/catalog.h"
#include "core/dataset/dataset.h"
#include "core/serving/limits.h"
#include "core/serving/recommender.h"
#include "core/store/catalog_store.h"
#include "tests/core/serving/versions.h"
#include "tests/support/requests.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using ::testing::ElementsAre;

// Gives the music domain a random catalog that omits some items and adds up to 40 cold items.
class RecommenderCatalogTest : public ::testing::Test {
 protected:
  RecommenderCatalogTest() {
    for (const DomainItemIndex item_index : DomainItemIndex::Range(music_.size() + 40)) {
      item_ids_.push_back(item_index.value() < music_.size()
                              ? std::string(music_.GetItemId(item_index))
                              : std::format("new-{}", item_index.value()));
      if (random_engine_() % 10 == 0) continue;
      rows_[item_ids_.back()] = {std::format("Title {}", item_index.value()), "",
                                 std::format("{}|{}", SampleCategory(), SampleCategory()),
                                 random_engine_() % 5 != 0};
    }
  }

  // A few categories are common and most are rare, so both the mask and the list form are used.
  std::string SampleCategory() {
    return std::format("c{}",
                       random_engine_() % 2 == 0 ? random_engine_() % 3 : random_engine_() % 80);
  }

  v1::RecommendResponse GetResponse(const v1::RecommendRequest& request) const {
    v1::RecommendResponse response;
    ThrowIfError(Recommender(version_, stored_catalog_).Recommend(request, response));
    return response;
  }

  v1::RecommendRequest SampleRequest() {
    v1::RecommendRequest request = MakeRequest(
        random_engine_() % 5 == 0 ? ""
                                  : dataset_.user_ids[random_engine_() % dataset_.user_ids.size()]);
    const auto sample_count = [&](unsigned limit) {
      return random_engine_() % 2 == 0 ? 0 : random_engine_() % limit;
    };
    for (auto n = sample_count(4); n > 0; --n) request.add_categories(SampleCategory());
    for (auto n = sample_count(3); n > 0; --n) request.add_exclude_categories(SampleCategory());
    for (auto n = sample_count(90); n > 0; --n)
      request.add_only_item_ids(item_ids_[random_engine_() % item_ids_.size()]);
    for (auto n = sample_count(90); n > 0; --n)
      request.add_exclude_item_ids(item_ids_[random_engine_() % item_ids_.size()]);
    request.set_include_unavailable(sample_count(2) > 0);
    request.set_include_history(sample_count(2) > 0);
    request.set_best_sellers(sample_count(2) > 0);
    return request;
  }

  // The reference implementation of the filters.
  bool PassesFilters(const v1::RecommendRequest& request, const std::string& item_id) const {
    const auto row_index = rows_.ids.Find(item_id);
    if (!row_index) return false;
    const CatalogItem& item = rows_.items[*row_index];
    const auto is_in_any = [&](const auto& categories) {
      return std::ranges::any_of(SplitCategories(item.categories), [&](std::string_view name) {
        return std::ranges::contains(categories, name);
      });
    };
    const auto user_index = dataset_.user_ids.Find(request.user_id());
    const auto item_index = music_.FindItem(item_id);
    const bool is_in_history =
        user_index && item_index &&
        std::ranges::contains(dataset_.histories[*user_index], music_.ToItemIndex(*item_index),
                              &Event::item_index);
    return (item.available || request.include_unavailable()) &&
           (!is_in_history || request.include_history()) &&
           (request.categories().empty() || is_in_any(request.categories())) &&
           !is_in_any(request.exclude_categories()) &&
           (request.only_item_ids().empty() ||
            std::ranges::contains(request.only_item_ids(), item_id)) &&
           !std::ranges::contains(request.exclude_item_ids(), item_id);
  }

  // Returns the result of Score for each item that passes the filters of `request`.
  std::map<std::string, float> GetExpectedScores(const Recommender& recommender,
                                                 const v1::RecommendRequest& request) const {
    v1::ScoreRequest score_request;
    score_request.set_target_domain("music");
    score_request.set_user_id(request.user_id());
    score_request.set_best_sellers(request.best_sellers());
    score_request.mutable_item_ids()->Assign(item_ids_.begin(), item_ids_.end());
    v1::ScoreResponse response;
    ThrowIfError(recommender.Score(score_request, response));
    std::map<std::string, float> expected;
    for (const auto& item : response.items()) {
      EXPECT_EQ(item.available(), PassesFilters(MakeRequest(""), item.item_id()));
      if (PassesFilters(request, item.item_id())) expected[item.item_id()] = item.score();
    }
    return expected;
  }

  const std::shared_ptr<const Version> version_ = GetSmallVersion();
  const Dataset& dataset_ = version_->model.dataset;
  const Domain& music_ = dataset_.domains[1];
  std::mt19937 random_engine_{1};
  StoredCatalog stored_catalog_;
  CatalogSection& rows_ = stored_catalog_.catalog.sections["music"];
  std::vector<std::string> item_ids_;
};

TEST_F(RecommenderCatalogTest, PagesUnderRandomFiltersMatchFullSort) {
  const Recommender recommender(version_, stored_catalog_);
  size_t listed_count = 0;
  for (int trial = 0; trial < 200; ++trial) {
    v1::RecommendRequest request = SampleRequest();
    std::map<std::string, float> expected = GetExpectedScores(recommender, request);
    request.set_page_size(kMaxPageSize);
    v1::RecommendResponse full_list;
    ThrowIfError(recommender.Recommend(request, full_list));
    ASSERT_EQ(full_list.items_size(), expected.size()) << request.DebugString();
    EXPECT_TRUE(
        std::ranges::is_sorted(full_list.items(), std::greater(), &v1::RecommendedItem::score));
    int rank = 0;
    do {
      request.set_page_size(1 + static_cast<int>(random_engine_() % 15));
      v1::RecommendResponse page;
      ThrowIfError(recommender.Recommend(request, page));
      ASSERT_EQ(page.items_size(), std::min<size_t>(request.page_size(), expected.size()));
      for (const auto& item : page.items()) {
        ASSERT_EQ(item.item_id(), full_list.items(rank++).item_id());
        ASSERT_EQ(item.score(), expected.at(item.item_id()));
        listed_count += expected.erase(item.item_id());
      }
      request.set_page_token(page.next_page_token());
      ASSERT_EQ(request.page_token().empty(), expected.empty());
    } while (!expected.empty());
  }
  EXPECT_GT(listed_count, 5000);
}

TEST_F(RecommenderCatalogTest, ColdItemsRankLastAndPageTokensSurviveNewOnes) {
  v1::RecommendRequest request = MakeRequest("");
  request.set_page_size(7);
  std::set<std::string> remaining_ids;
  for (const std::string& item_id : item_ids_) {
    if (PassesFilters(request, item_id)) remaining_ids.insert(item_id);
  }
  std::set<std::string> listed_ids;
  do {
    const v1::RecommendResponse page = GetResponse(request);
    for (const auto& item : page.items()) {
      EXPECT_TRUE(listed_ids.size() > 90 || !item.item_id().starts_with("new"));
      ASSERT_TRUE(listed_ids.insert(item.item_id()).second);
      remaining_ids.erase(item.item_id());
    }
    rows_[std::format("newer-{}", listed_ids.size())] = {};
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  EXPECT_THAT(remaining_ids, ElementsAre());
}

TEST_F(RecommenderCatalogTest, VariantIdResolvesToItsProduct) {
  rows_[item_ids_[0]] = {.title = "Hit"};
  rows_["on vinyl"] = {.parent = item_ids_[0]};
  v1::RecommendRequest request = MakeRequest("");
  request.set_include_titles(true);
  request.add_exclude_categories("unknown category");
  EXPECT_EQ(GetResponse(request).items(0).title(), "Hit");
  EXPECT_THAT(GetResponse(request).unrecognized().categories(), ElementsAre("unknown category"));
  request.add_exclude_item_ids("on vinyl");
  EXPECT_NE(GetResponse(request).items(0).item_id(), item_ids_[0]);
}

TEST_F(RecommenderCatalogTest, ReasonsOmitPrivateAndUnlistedItems) {
  const auto classify_reason = [&](const v1::Reason& reason) {
    if (reason.domain() == "movies") return "movies";
    const auto row_index = rows_.ids.Find(reason.item_id());
    if (!row_index) return "unlisted";
    return std::ranges::contains(SplitCategories(rows_.items[*row_index].categories), "c1")
               ? "c1"
               : "other";
  };
  const auto collect_reason_kinds = [&] {
    const Recommender recommender(version_, stored_catalog_);
    std::set<std::string> kinds;
    for (uint32_t user_index = 0; user_index < dataset_.user_ids.size(); user_index += 3) {
      v1::RecommendRequest request = MakeRequest(dataset_.user_ids[user_index]);
      request.set_explain(true);
      v1::RecommendResponse response;
      ThrowIfError(recommender.Recommend(request, response));
      for (const auto& item : response.items()) {
        for (const v1::Reason& reason : item.reasons()) kinds.insert(classify_reason(reason));
      }
    }
    return kinds;
  };
  EXPECT_THAT(collect_reason_kinds(), ElementsAre("c1", "movies", "other", "unlisted"));
  stored_catalog_.catalog.private_names = {"Movies", "C1"};
  EXPECT_THAT(collect_reason_kinds(), ElementsAre("other"));
}

TEST_F(RecommenderCatalogTest, ReturnedItemIsExcludedAndDoesNotCountAsPurchase) {
  const auto recommend_after_event = [&](const char* type, const std::string& item_id) {
    v1::RecommendRequest request = MakeRequest("");
    request.add_only_item_ids(item_ids_[1]);
    request.add_only_item_ids(item_id);
    rows_[item_ids_[1]] = {};
    rows_[item_id] = {};
    v1::Event& event = *request.add_history();
    event.set_domain("music");
    event.set_item_id(item_id);
    event.set_type(type);
    return GetResponse(request);
  };
  const std::string& item_id = item_ids_[0];
  const std::string& cold_item_id = item_ids_[music_.size()];
  EXPECT_EQ(recommend_after_event("Return", item_id).items_size(), 1);
  EXPECT_NE(recommend_after_event("return", item_id).items(0).score(),
            recommend_after_event("purchase", item_id).items(0).score());
  EXPECT_EQ(recommend_after_event("purchase", cold_item_id).items_size(), 1);
  EXPECT_THAT(recommend_after_event("unknown type", item_id).unrecognized().history_indexes(),
              ElementsAre(0));
}

TEST_F(RecommenderCatalogTest, BatchHasStatusPerEntryAndEnforcesLimits) {
  const Recommender recommender(version_, stored_catalog_);
  v1::BatchRecommendRequest batch;
  for (int i = 0; i < 60; ++i) *batch.add_requests() = SampleRequest();
  batch.mutable_requests(1)->set_page_size(-1);
  v1::BatchRecommendResponse response;
  ThrowIfError(recommender.BatchRecommend(batch, response));
  EXPECT_EQ(response.results(1).code(), static_cast<int>(absl::StatusCode::kInvalidArgument));
  for (int i = 2; i < batch.requests_size(); ++i) {
    ASSERT_EQ(response.results(i).response().DebugString(),
              GetResponse(batch.requests(i)).DebugString());
  }
  while (batch.requests_size() < 200) batch.add_requests()->set_page_size(kMaxPageSize);
  EXPECT_THAT(recommender.BatchRecommend(batch, response),
              IsInvalidArgument("the limit is 100000"));
  while (batch.requests_size() <= kMaxBatchRequests) batch.add_requests();
  EXPECT_THAT(recommender.BatchRecommend(batch, response),
              IsInvalidArgument("requests has 1001 entries"));
}

}  // namespace
}  // namespace bridgerec
