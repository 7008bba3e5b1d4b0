#pragma once

#include <cstddef>
#include <cstdint>

#include "core/dataset/event.h"
#include "core/metrics/overlap_users.h"

namespace bridgerec {

// Whether the target events of validation users are counted.
enum class HoldoutPolicy : uint8_t { kExcludeValidationUsers, kIncludeValidationUsers };

// Calls visit(event) for each positive DomainEvent in the target of `overlap`, by any user whom
// `holdout_policy` includes, in order of user.
template <typename Visitor>
void ForEachPositiveTargetEvent(const OverlapUsers& overlap, HoldoutPolicy holdout_policy,
                                const Visitor& visit) {
  const bool excludes_holdout = holdout_policy == HoldoutPolicy::kExcludeValidationUsers;
  for (size_t row = 0; row < overlap.target_users.size(); ++row) {
    if (excludes_holdout && overlap.holdout_mask[overlap.target_users[row]]) continue;
    for (const DomainEvent& event : overlap.target_events[row]) {
      if (event.is_positive()) visit(event);
    }
  }
}

}  // namespace bridgerec
