#pragma once

#include "core/math/matrix.h"
#include "core/metrics/overlap_users.h"
#include "core/train/nipt/holdout_policy.h"

namespace bridgerec {

// Returns, by DomainItemIndex of the target of `overlap`, the log of the item's share of recent
// sales over its share of all sales, shrunk toward 0. Age is measured in events, not days, so it
// suits any event rate. Returns zeros if no event that `holdout_policy` includes has a time.
Vector ComputeSalesTrend(const OverlapUsers& overlap, HoldoutPolicy holdout_policy);

}  // namespace bridgerec
