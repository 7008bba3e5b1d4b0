#include "core/serving/query.h"

#include <optional>
#include <string>

#include <gmock/gmock.h>

#include "core/base/id_dictionary.h"
#include "core/serving/limits.h"
#include "tests/support/requests.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

v1::SimilarItemsRequest MakeSimilarItemsRequest() {
  v1::SimilarItemsRequest request;
  request.set_domain("music");
  request.set_item_id("album");
  return request;
}

void SetListFields(auto& request) {
  request.add_exclude_item_ids("excluded item");
  request.add_only_item_ids("allowed item");
  request.add_categories("rock");
  request.add_exclude_categories("jazz");
  request.set_include_unavailable(true);
  request.set_include_titles(true);
  request.set_page_size(7);
  request.set_page_token("token");
}

// Matches a StringList whose only element is `value`.
MATCHER_P(HasOnly, value, "") { return arg.size() == 1 && arg.front() == value; }

TEST(QueryTest, SameListFieldsGiveSameQueryForRecommendAndSimilarItems) {
  v1::RecommendRequest recommend = MakeRequest("");
  v1::SimilarItemsRequest similar = MakeSimilarItemsRequest();
  SetListFields(recommend);
  SetListFields(similar);
  for (const Query& query :
       {ValueOrThrow(ParseQuery(recommend)), ValueOrThrow(ParseQuery(similar))}) {
    // Binds every field, so that a new one does not compile until it is checked here.
    const auto& [exclude_item_ids, only_item_ids, categories, exclude_categories,
                 include_unavailable] = query.filter;
    EXPECT_THAT(exclude_item_ids, HasOnly("excluded item"));
    EXPECT_THAT(only_item_ids, HasOnly("allowed item"));
    EXPECT_THAT(categories, HasOnly("rock"));
    EXPECT_THAT(exclude_categories, HasOnly("jazz"));
    EXPECT_TRUE(include_unavailable);
    EXPECT_TRUE(query.include_titles);
    EXPECT_EQ(query.user.target_domain, "music");
    EXPECT_EQ(query.page_size, 7);
    EXPECT_EQ(query.page_token, "token");
  }
}

TEST(QueryTest, SameInvalidFieldsGiveSameErrorForRecommendAndSimilarItems) {
  const auto expect_error_order = [](auto request) {
    const std::string long_id(kMaxIdBytes + 1, 'x');
    request.add_exclude_categories(long_id);
    EXPECT_THAT(ParseQuery(request).status(), IsInvalidArgument("exclude_categories has an id"));
    while (request.categories_size() <= kMaxCategories) request.add_categories();
    EXPECT_THAT(ParseQuery(request).status(), IsInvalidArgument("categories has 1001 entries"));
    request.add_only_item_ids(long_id);
    EXPECT_THAT(ParseQuery(request).status(), IsInvalidArgument("only_item_ids"));
    request.add_exclude_item_ids(long_id);
    EXPECT_THAT(ParseQuery(request).status(), IsInvalidArgument("exclude_item_ids"));
    request.set_page_size(-1);
    EXPECT_THAT(ParseQuery(request).status(), IsInvalidArgument("page_size is -1"));
  };
  expect_error_order(MakeRequest(""));
  expect_error_order(MakeSimilarItemsRequest());
}

TEST(QueryTest, RefersToRequestWithoutCopying) {
  v1::RecommendRequest request = MakeRequest("user");
  SetListFields(request);
  request.add_history()->set_item_id("album");
  const Query query = ValueOrThrow(ParseQuery(request));
  EXPECT_EQ(&query.filter.categories.front(), &request.categories(0));
  EXPECT_EQ(query.user.user_id.data(), request.user_id().data());
  EXPECT_EQ(query.user.history[0].item_id.data(), request.history(0).item_id().data());
}

TEST(QueryTest, SimilarItemsIsAnonymousUserWithOneEvent) {
  v1::SimilarItemsRequest request = MakeSimilarItemsRequest();
  request.set_target_domain("movies");
  const Query query = ValueOrThrow(ParseQuery(request));
  EXPECT_EQ(query.user.target_domain, "movies");
  EXPECT_EQ(query.user.user_id, "");
  EXPECT_EQ(query.user.ordering, Ordering::kSimilar);
  EXPECT_EQ(query.page_size, kDefaultPageSize);
  ASSERT_EQ(query.user.history.size(), 1);
  EXPECT_EQ(query.user.history[0].domain, "music");
  EXPECT_EQ(query.user.history[0].item_id, "album");
  EXPECT_EQ(query.user.history[0].rating, std::nullopt);
  EXPECT_EQ(query.user.history[0].unix_seconds, std::nullopt);
}

}  // namespace
}  // namespace bridgerec
