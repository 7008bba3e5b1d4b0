#include "core/serving/resolve_user.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <format>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "core/base/number_format.h"
#include "core/base/status.h"
#include "core/base/string_util.h"
#include "core/dataset/dataset.h"
#include "core/dataset/event_types.h"
#include "core/model/head.h"
#include "core/serving/limits.h"

namespace bridgerec {
namespace {

// The range of google.protobuf.Timestamp: the years 1 to 9999.
constexpr int64_t kMinTimestampSeconds = -62'135'596'800;
constexpr int64_t kMaxTimestampSeconds = 253'402'300'799;

absl::StatusOr<const Head*> ResolveTarget(const ServingSnapshot& snapshot,
                                          std::string_view target_domain) {
  if (target_domain.empty()) return InvalidArgumentError("target_domain is required");
  if (const Head* head = snapshot.FindHead(target_domain)) return head;
  std::vector<std::string_view> target_names;
  target_names.reserve(snapshot.model().heads.size());
  for (const Head& head : snapshot.model().heads)
    target_names.emplace_back(snapshot.GetTargetName(head));
  return absl::NotFoundError(
      std::format("target_domain {} is not a target of this model, which has: {}",
                  QuoteForMessage(target_domain), JoinStrings(target_names, ", ")));
}

// Returns the domain of each event of `history`, or null if it is unknown. Also prefetches the
// memory that the lookups of their items will read.
std::vector<const Domain*> FindEventDomains(const Dataset& dataset, const InlineHistory& history) {
  std::vector<const Domain*> domains;
  absl::flat_hash_map<const Domain*, std::vector<std::string_view>> item_ids_by_domain;
  domains.reserve(history.size());
  for (int event_index = 0; event_index < history.size(); ++event_index) {
    const InlineEvent event = history[event_index];
    const Domain* domain = domains.emplace_back(dataset.FindDomain(event.domain));
    if (domain != nullptr) item_ids_by_domain[domain].push_back(event.item_id);
  }
  for (const auto& [domain, item_ids] : item_ids_by_domain) domain->item_ids.Prefetch(item_ids);
  return domains;
}

// Validates `input`, whose `domain` may be null, and returns an Event with only its rating and time
// set. An error message starts with the name of the field within the event.
absl::StatusOr<Event> ParseEvent(const InlineEvent& input, const Domain* domain) {
  if (input.domain.empty()) return InvalidArgumentError("domain is required");
  if (input.item_id.empty()) return InvalidArgumentError("item_id is required");
  RETURN_IF_ERROR(CheckId("item_id", input.item_id));
  RETURN_IF_ERROR(CheckId("type", input.type));
  if (input.rating && !std::isfinite(*input.rating))
    return InvalidArgumentError("rating is not a finite number");
  Event event;
  if (input.unix_seconds) {
    if (*input.unix_seconds < kMinTimestampSeconds || *input.unix_seconds > kMaxTimestampSeconds)
      return InvalidArgumentError("time is outside the years 1 to 9999; is it in milliseconds?");
    event.time = ToEventTime(*input.unix_seconds);
  }
  if (domain != nullptr && domain->scale && input.rating) {
    if (!domain->scale->Contains(*input.rating)) {
      return InvalidArgumentError("rating {} is outside the scale of {}, {} to {}",
                                  FormatShortestDecimal(*input.rating), domain->name,
                                  FormatShortestDecimal(domain->scale->low),
                                  FormatShortestDecimal(domain->scale->high));
    }
    event.rating = domain->scale->ToUnit(*input.rating);
  }
  return event;
}

// Validates `history` and merges it with the stored history of `user_index`.
absl::StatusOr<ResolvedUser> MergeInlineHistory(const ServingSnapshot& snapshot,
                                                const Domain& target_domain,
                                                std::optional<uint32_t> user_index,
                                                const InlineHistory& history,
                                                v1::Unrecognized& unrecognized) {
  if (history.size() > kMaxHistoryEvents) {
    return InvalidArgumentError("history has {} events; the limit is {}", history.size(),
                                kMaxHistoryEvents);
  }
  const Dataset& dataset = snapshot.model().dataset;
  ResolvedUser user{user_index};
  std::vector<Event>& events = user.merged_history;
  const std::vector<const Domain*> domains = FindEventDomains(dataset, history);
  for (int event_index = 0; event_index < history.size(); ++event_index) {
    const InlineEvent input = history[event_index];
    const Domain* domain = domains[event_index];
    const absl::StatusOr<Event> event = ParseEvent(input, domain);
    if (!event.ok())
      return InvalidArgumentError("history[{}].{}", event_index, GetMessage(event.status()));
    const std::optional<float> weight =
        input.type.empty() ? 1 : dataset.event_types.FindWeight(input.type);
    const std::optional<DomainItemIndex> item_index =
        domain == nullptr
            ? std::nullopt
            : snapshot.catalog_indexes[dataset.GetDomainIndex(*domain)].FindItem(input.item_id);
    if (!item_index || !weight) {
      unrecognized.add_history_indexes(event_index);
    } else if (*weight == EventTypes::kIgnoredWeight) {
      continue;
    } else if (item_index->value() < domain->size()) {
      events.push_back(
          {domain->ToItemIndex(*item_index), event->rating, event->time, std::max(*weight, 0.0F)});
    } else if (domain == &target_domain) {
      user.cold_item_indexes.push_back(*item_index);
    }
  }
  if (user_index && !events.empty()) {
    const History stored_history = dataset.histories[*user_index];
    events.insert(events.begin(), stored_history.begin(), stored_history.end());
  }
  events.resize(NormalizeHistory(events));
  return user;
}

}  // namespace

absl::StatusOr<ScoringContext> ResolveUser(const ServingSnapshot& snapshot, const UserQuery& query,
                                           v1::Unrecognized& unrecognized) {
  ASSIGN_OR_RETURN(const Head* head, ResolveTarget(snapshot, query.target_domain));
  RETURN_IF_ERROR(CheckId("user_id", query.user_id));
  const DomainCatalogIndex& target = snapshot.catalog_indexes[head->domain_index];
  const std::optional<uint32_t> user_index = snapshot.FindUser(query.user_id);
  unrecognized.set_user_id(!query.user_id.empty() && !user_index);
  ASSIGN_OR_RETURN(ResolvedUser user, MergeInlineHistory(snapshot, target.domain(), user_index,
                                                         query.history, unrecognized));
  std::unique_ptr<Scorer> scorer =
      query.ordering == Ordering::kBestSellers
          ? CreateScorer(snapshot.model(), *head, std::nullopt)
          : CreateScorer(snapshot.model(), *head, user_index, user.merged_history);
  return ScoringContext{snapshot, target, std::move(user), std::move(scorer)};
}

}  // namespace bridgerec
