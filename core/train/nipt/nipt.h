#pragma once

#include <span>
#include <string>

#include <absl/status/statusor.h>

#include "core/base/thread_pool.h"
#include "core/dataset/dataset.h"
#include "core/train/common/progress.h"
#include "core/train/common/train_options.h"
#include "core/train/common/train_result.h"

namespace bridgerec {

// Trains the default model with a head for each domain name in `targets`, and reports to
// `progress`. The model takes ownership of `dataset`. The record has the source selections, the
// hyperparameters and, if options.run_validation, the metrics of the validation users. The result
// does not depend on the size of `thread_pool`. Returns InvalidArgument for an unknown target,
// FailedPrecondition if a target has no shared users, and Internal if training diverges.
absl::StatusOr<TrainResult> TrainNipt(Dataset dataset, std::span<const std::string> targets,
                                      const TrainOptions& options, const ThreadPool& thread_pool,
                                      Progress& progress);

}  // namespace bridgerec
