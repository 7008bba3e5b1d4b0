#pragma once

#include <optional>

#include <absl/status/statusor.h>

#include "bridgerec/v1/store.pb.h"
#include "core/metrics/overlap_users.h"
#include "core/train/nipt/fitted_head.h"
#include "core/train/nipt/fold.h"
#include "core/train/nipt/rating_biases.h"
#include "core/train/nipt/train_context.h"

namespace bridgerec {

// Returns the metrics of `fitted` on the validation users of `fold`, beside those of best sellers
// and item means. `biases` must exclude those users, and be set if the target has ratings. Fails
// like ExportColdStart and EvaluateUser.
//
// The users' target events are in no example, count, co-occurrence or bias that scores them, nor in
// the fold's embeddings. They are in the other folds' embeddings, on which the network trained, but
// it has no weight for any item.
absl::StatusOr<v1::Validation> ValidateHead(const TrainContext& context,
                                            const OverlapUsers& overlap, const Fold& fold,
                                            const FittedHead& fitted,
                                            const std::optional<RatingBiases>& biases);

}  // namespace bridgerec
