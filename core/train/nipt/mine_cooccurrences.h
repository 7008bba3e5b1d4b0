#pragma once

#include <vector>

#include <absl/functional/function_ref.h>

#include "core/base/ragged.h"
#include "core/metrics/overlap_users.h"
#include "core/model/cooccurrence_model.h"
#include "core/train/nipt/train_context.h"

namespace bridgerec {

// Returns CooccurrenceModel::related_items from the users of `overlap` that `is_included` accepts:
// for each source item, the target items whose co-occurrence with it most exceeds what their
// popularity predicts. Each pair has at least min_user_count users. Thread-safe.
Ragged<RelatedItem> MineSourceCooccurrences(
    const TrainContext& context, const OverlapUsers& overlap,
    absl::FunctionRef<bool(const OverlapUser&)> is_included);

// Returns the same for pairs of target items, from all users of the target but those in
// `holdout_mask`, which is by user index or empty. Thread-safe.
Ragged<RelatedItem> MineTargetCooccurrences(const TrainContext& context,
                                            const OverlapUsers& overlap,
                                            const std::vector<bool>& holdout_mask);

}  // namespace bridgerec
