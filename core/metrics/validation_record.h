#pragma once

#include <span>

#include "bridgerec/v1/store.pb.h"
#include "core/metrics/metrics.h"
#include "core/metrics/overlap_users.h"

namespace bridgerec {

// Returns the manifest's record of one target's validation. `model_metrics` and `baseline_metrics`
// each have one element for each validation user of `overlap_users`, in the order of its `users`.
// Without validation users the record has only the target and the counts.
v1::Validation MakeValidationRecord(const OverlapUsers& overlap_users,
                                    std::span<const MetricAccumulator> model_metrics,
                                    std::span<const MetricAccumulator> baseline_metrics);

}  // namespace bridgerec
