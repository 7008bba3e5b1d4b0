#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "core/retrieval/hit.h"
#include "core/retrieval/top_k_search.h"
#include "core/serving/paginate.h"
#include "core/serving/query.h"
#include "core/serving/rerank.h"
#include "core/serving/resolve_user.h"
#include "core/serving/retrieve.h"
#include "core/serving/snapshot.h"
#include "tests/core/serving/versions.h"
#include "tests/support/requests.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

class ServingStagesTest : public ::testing::Test {
 protected:
  ScoringContext ResolveContext() {
    return ValueOrThrow(ResolveUser(snapshot_, query_.user, unrecognized_));
  }

  const ServingSnapshot snapshot_ = BuildServingSnapshot(GetSmallVersion(), {}, {});
  const v1::RecommendRequest request_ = MakeRequest("customer-1");
  Query query_ = ValueOrThrow(ParseQuery(request_));
  v1::Unrecognized unrecognized_;
};

TEST_F(ServingStagesTest, ResolveUserKeepsHistoryButDoesNotPersonalizeBestSellers) {
  EXPECT_TRUE(ResolveContext().scorer->is_personalized());
  query_.user.ordering = Ordering::kBestSellers;
  const ScoringContext context = ResolveContext();
  EXPECT_FALSE(context.scorer->is_personalized());
  EXPECT_FALSE(context.GetHistory().empty());
}

TEST_F(ServingStagesTest, AdjustScoresScalesOnlySimilarItems) {
  const ScoringContext context = ResolveContext();
  const float original_value = context.scorer->query()[0];
  ASSERT_NE(original_value, 0);
  AdjustScores(query_, *context.scorer);
  EXPECT_EQ(context.scorer->query()[0], original_value);
  query_.user.ordering = Ordering::kSimilar;
  AdjustScores(query_, *context.scorer);
  EXPECT_EQ(context.scorer->query()[0], 3 * original_value);
}

TEST_F(ServingStagesTest, RetrieveAndRerankGiveTopPageAndOneExtraHit) {
  query_.include_history = true;
  const ScoringContext context = ResolveContext();
  std::vector<Hit> expected;
  for (const DomainItemIndex item_index : context.target.domain().indexes())
    expected.push_back({context.scorer->Score(item_index), item_index});
  std::ranges::sort(expected, RanksBefore);
  expected.resize(query_.page_size + 1);

  TopKSearch search = PrepareSearch(query_, context, std::nullopt, unrecognized_);
  RetrieveCandidates(std::array{&search});
  EXPECT_EQ(RerankCandidates(std::move(search)), expected);
}

TEST_F(ServingStagesTest, PageTokenHoldsLastHitAndIsBoundToOrdering) {
  const ScoringContext context = ResolveContext();
  const std::vector<Hit> hits = {
      {3, DomainItemIndex(5)}, {2, DomainItemIndex(9)}, {1, DomainItemIndex(0)}};
  EXPECT_EQ(ValueOrThrow(ParsePageToken(query_, context)), std::nullopt);
  query_.page_size = 3;
  EXPECT_EQ(Paginate(query_, context, hits).next_page_token, "");

  query_.page_size = 2;
  const Page page = Paginate(query_, context, hits);
  EXPECT_THAT(page.hits, ::testing::ElementsAre(hits[0], hits[1]));
  query_.page_token = page.next_page_token;
  EXPECT_EQ(ValueOrThrow(ParsePageToken(query_, context)), hits[1]);
  query_.user.ordering = Ordering::kBestSellers;
  EXPECT_THAT(ParsePageToken(query_, context).status(), IsInvalidArgument("page_token belongs"));
}

}  // namespace
}  // namespace bridgerec
