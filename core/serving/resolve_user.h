#pragma once

// Stage 2 of serving: finds the target's head, assembles the user's history and creates the scorer.
// Every source of a user's events is merged here.

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <absl/status/statusor.h>

#include "bridgerec/v1/recommendation.pb.h"
#include "core/dataset/event.h"
#include "core/dataset/item_index.h"
#include "core/model/scorer.h"
#include "core/serving/domain_catalog_index.h"
#include "core/serving/query.h"
#include "core/serving/snapshot.h"

namespace bridgerec {

// The user of a request, in the model's index spaces.
struct ResolvedUser {
  std::optional<uint32_t> user_index;  // nullopt if the user is anonymous, unknown or erased.
  // The stored and the inline events. Empty if no inline event is on one of the model's items.
  std::vector<Event> merged_history;
  std::vector<DomainItemIndex> cold_item_indexes;  // The target's cold items in the inline events.
};

// One user in one target domain: the input of all later stages. It belongs to one request.
struct ScoringContext {
  const ServingSnapshot& snapshot;
  const DomainCatalogIndex& target;
  ResolvedUser user;
  std::unique_ptr<Scorer> scorer;

  // Returns the user's whole history, valid as long as this object.
  History GetHistory() const {
    return SelectHistory(snapshot.model(), user.user_index, user.merged_history);
  }
};

// Returns the context of `query` in `snapshot`, which must outlive it. Records an unknown user_id
// and unknown events in `unrecognized`. Returns NotFound if query.target_domain is not a target,
// and InvalidArgument if it is empty or if query.user_id or query.history is invalid.
absl::StatusOr<ScoringContext> ResolveUser(const ServingSnapshot& snapshot, const UserQuery& query,
                                           v1::Unrecognized& unrecognized);

}  // namespace bridgerec
