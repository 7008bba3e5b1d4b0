#pragma once

#include <optional>

#include <absl/status/status.h>

#include "core/features/item_statistics.h"
#include "core/model/head.h"
#include "core/train/nipt/fitted_head.h"
#include "core/train/nipt/item_features.h"
#include "core/train/nipt/rating_biases.h"
#include "core/train/nipt/train_context.h"

namespace bridgerec {

// Sets the parts of the NIPT `head` that score a user without target events: the compressed
// network, both indexes, the co-occurrence model and, if there are `biases`, the rating head.
// Counts the same users as `item_features`, and does not read fitted.warm_start. Fails like
// QuantizedIndex::Build.
absl::Status ExportColdStart(const TrainContext& context, const FittedHead& fitted,
                             const ItemFeatures& item_features,
                             const std::optional<RatingBiases>& biases, Head& head);

// Completes the NIPT `head` for serving, from `fitted`, the served `item_statistics` and the events
// of all users. Its domains and input_item_mask must be set; they and its rules are not written, so
// other threads may read them. Fails like QuantizedIndex::Build.
absl::Status ExportHead(const TrainContext& context, const FittedHead& fitted,
                        const ItemStatistics& item_statistics, Head& head);

}  // namespace bridgerec
