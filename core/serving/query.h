#pragma once

// Stage 1 of serving: turns a request into a query. A query is a view of its
// request, which must outlive it. ResolveUser validates the target and the user's fields.

#include <cstdint>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>

#include <absl/status/status.h>
#include <absl/status/statusor.h>
#include <google/protobuf/repeated_ptr_field.h>

#include "bridgerec/v1/recommendation.pb.h"

namespace bridgerec {

// A view of a repeated string field.
using StringList =
    std::ranges::subrange<google::protobuf::RepeatedPtrField<std::string>::const_iterator>;

// How a list is ranked. Page tokens hash these values, so they must not change.
enum class Ordering : uint8_t { kPersonalized = 0, kBestSellers = 1, kSimilar = 2 };

// A view of one event of a request, not yet validated.
struct InlineEvent {
  std::string_view domain;
  std::string_view item_id;
  std::string_view type;
  std::optional<float> rating;  // On the domain's scale.
  std::optional<int64_t> unix_seconds;
};

// A view of the events of a request: its `history` field, or the one item of SimilarItems.
class InlineHistory {
 public:
  // Both constructors keep views of their arguments, which must outlive the object.
  explicit InlineHistory(const google::protobuf::RepeatedPtrField<v1::Event>& events)
      : events_(&events) {}
  InlineHistory(std::string_view domain, std::string_view item_id)
      : domain_(domain), item_id_(item_id) {}

  int size() const { return events_ == nullptr ? 1 : events_->size(); }

  // Returns the event at `index`, which must be less than size().
  InlineEvent operator[](int index) const {
    if (events_ == nullptr) return {.domain = domain_, .item_id = item_id_};
    const v1::Event& event = (*events_)[index];
    return {event.domain(), event.item_id(), event.type(),
            event.has_rating() ? std::optional(event.rating()) : std::nullopt,
            event.has_time() ? std::optional(event.time().seconds()) : std::nullopt};
  }

 private:
  const google::protobuf::RepeatedPtrField<v1::Event>* events_ = nullptr;
  std::string_view domain_;
  std::string_view item_id_;
};

// The user and the target domain of a request, which determine every item's score.
struct UserQuery {
  std::string_view target_domain;
  std::string_view user_id;
  InlineHistory history;
  Ordering ordering = Ordering::kPersonalized;
};

// The conditions that a listed item must meet. An empty list sets no condition. A new field needs
// one line in ParseItemFilter, for all request types, and its condition in BuildFilterMask.
struct ItemFilter {
  StringList exclude_item_ids;
  StringList only_item_ids;
  StringList categories;
  StringList exclude_categories;
  bool include_unavailable = false;
};

// A request for one page of a ranked list.
struct Query {
  UserQuery user;
  ItemFilter filter;
  int page_size = 0;  // From 1 to kMaxPageSize.
  std::string_view page_token;
  bool include_history = false;  // Whether the items of the user's history may be listed.
  bool include_titles = false;
  bool include_ratings = false;
  bool include_reasons = false;
};

// A request for the scores of given items.
struct ScoreQuery {
  UserQuery user;
  StringList item_ids;
  bool include_titles = false;
};

// Returns the query of `request`, or InvalidArgument for an invalid page size, filter or item id.
// SimilarItems becomes the query of an anonymous user whose history is the one item.
absl::StatusOr<Query> ParseQuery(const v1::RecommendRequest& request);
absl::StatusOr<Query> ParseQuery(const v1::SimilarItemsRequest& request);
absl::StatusOr<ScoreQuery> ParseQuery(const v1::ScoreRequest& request);

// Returns InvalidArgument if `request` is empty, or exceeds kMaxBatchRequests or kMaxBatchItems.
// Does not validate its entries.
absl::Status CheckBatchLimits(const v1::BatchRecommendRequest& request);

}  // namespace bridgerec
