#pragma once

#include <absl/status/statusor.h>

#include "core/metrics/overlap_users.h"
#include "core/train/common/progress.h"
#include "core/train/nipt/fitted_head.h"
#include "core/train/nipt/fold.h"
#include "core/train/nipt/train_context.h"

namespace bridgerec {

// Fits the bridge, the co-occurrence weights, the rating head and the warm start of the target of
// `overlap` on its `folds`, and validates them. Reports the bridge's steps to the current stage of
// `progress`. Fails like FitBridge and ValidateHead.
absl::StatusOr<FittedHead> FitHead(const TrainContext& context, const OverlapUsers& overlap,
                                   const Folds& folds, Progress& progress);

}  // namespace bridgerec
