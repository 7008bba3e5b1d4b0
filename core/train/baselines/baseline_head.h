#pragma once

#include <absl/status/statusor.h>

#include "core/model/head.h"
#include "core/train/baselines/baseline_task.h"
#include "core/train/baselines/factorization.h"

namespace bridgerec {

// Returns the head that ranks and rates task.target with `factors`. As in every head, an item's
// prior is its score for the average user, who here is the mean of task.shared_users. Returns
// Internal if a user's vector, and InvalidArgument if an item's, exceeds the limits of
// QuantizedIndex.
absl::StatusOr<Head> BuildBaselineHead(const BaselineTask& task, const Factors& factors);

}  // namespace bridgerec
