#include "core/serving/query.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "core/base/status.h"
#include "core/serving/limits.h"
#include "core/serving/recommender.h"

namespace bridgerec {
namespace {

int GetPageSize(const auto& request) {
  return request.page_size() == 0 ? kDefaultPageSize : request.page_size();
}

absl::StatusOr<StringList> ParseStringList(
    std::string_view field_name, const google::protobuf::RepeatedPtrField<std::string>& values,
    int max_count) {
  if (values.size() > max_count) {
    return InvalidArgumentError("{} has {} entries; the limit is {}", field_name, values.size(),
                                max_count);
  }
  for (const std::string& value : values) RETURN_IF_ERROR(CheckId(field_name, value));
  return StringList(values.begin(), values.end());
}

absl::StatusOr<ItemFilter> ParseItemFilter(const auto& request) {
  ItemFilter filter;
  ASSIGN_OR_RETURN(filter.exclude_item_ids,
                   ParseStringList("exclude_item_ids", request.exclude_item_ids(), kMaxItemIds));
  ASSIGN_OR_RETURN(filter.only_item_ids,
                   ParseStringList("only_item_ids", request.only_item_ids(), kMaxItemIds));
  ASSIGN_OR_RETURN(filter.categories,
                   ParseStringList("categories", request.categories(), kMaxCategories));
  ASSIGN_OR_RETURN(
      filter.exclude_categories,
      ParseStringList("exclude_categories", request.exclude_categories(), kMaxCategories));
  filter.include_unavailable = request.include_unavailable();
  return filter;
}

// `request` is a RecommendRequest or a ScoreRequest.
UserQuery MakeUserQuery(const auto& request) {
  return {.target_domain = GetTargetDomain(request),
          .user_id = request.user_id(),
          .history = InlineHistory(request.history()),
          .ordering = request.best_sellers() ? Ordering::kBestSellers : Ordering::kPersonalized};
}

// Parses the fields that every request for a list has.
absl::StatusOr<Query> ParseListFields(const auto& request, const UserQuery& user) {
  if (request.page_size() < 0 || request.page_size() > kMaxPageSize) {
    return InvalidArgumentError("page_size is {}; it must be from 0 to {}", request.page_size(),
                                kMaxPageSize);
  }
  ASSIGN_OR_RETURN(const ItemFilter filter, ParseItemFilter(request));
  return Query{.user = user,
               .filter = filter,
               .page_size = GetPageSize(request),
               .page_token = request.page_token(),
               .include_titles = request.include_titles()};
}

}  // namespace

absl::StatusOr<Query> ParseQuery(const v1::RecommendRequest& request) {
  ASSIGN_OR_RETURN(Query query, ParseListFields(request, MakeUserQuery(request)));
  query.include_history = request.include_history();
  query.include_ratings = true;
  query.include_reasons = request.explain();
  return query;
}

absl::StatusOr<Query> ParseQuery(const v1::SimilarItemsRequest& request) {
  if (request.domain().empty()) return InvalidArgumentError("domain is required");
  if (request.item_id().empty()) return InvalidArgumentError("item_id is required");
  RETURN_IF_ERROR(CheckId("item_id", request.item_id()));
  return ParseListFields(request, {.target_domain = GetTargetDomain(request),
                                   .history = InlineHistory(request.domain(), request.item_id()),
                                   .ordering = Ordering::kSimilar});
}

absl::StatusOr<ScoreQuery> ParseQuery(const v1::ScoreRequest& request) {
  if (request.item_ids().empty()) return InvalidArgumentError("item_ids is required");
  ASSIGN_OR_RETURN(const StringList item_ids,
                   ParseStringList("item_ids", request.item_ids(), kMaxItemIds));
  return ScoreQuery{MakeUserQuery(request), item_ids, request.include_titles()};
}

absl::Status CheckBatchLimits(const v1::BatchRecommendRequest& request) {
  if (request.requests().empty()) return InvalidArgumentError("requests is required");
  if (request.requests_size() > kMaxBatchRequests) {
    return InvalidArgumentError("requests has {} entries; the limit is {}", request.requests_size(),
                                kMaxBatchRequests);
  }
  int item_count = 0;
  for (const v1::RecommendRequest& entry : request.requests())
    item_count += std::clamp(GetPageSize(entry), 0, kMaxPageSize);
  if (item_count > kMaxBatchItems) {
    return InvalidArgumentError("the page_size of all requests sums to {} items; the limit is {}",
                                item_count, kMaxBatchItems);
  }
  return absl::OkStatus();
}

}  // namespace bridgerec
