#pragma once

#include <absl/status/statusor.h>

#include "core/model/network.h"
#include "core/train/common/progress.h"
#include "core/train/nipt/fold.h"
#include "core/train/nipt/train_context.h"

namespace bridgerec {

// Returns the network after options.step_count Adam steps on the ranking loss of the training
// examples of `folds`, or the initial network if no example has weight. Reports each step and its
// loss to `progress`. Returns Internal if the loss is not finite.
absl::StatusOr<Network> FitBridge(const TrainContext& context, const Folds& folds,
                                  Progress& progress);

}  // namespace bridgerec
