#pragma once

#include <span>
#include <string>

#include <absl/status/statusor.h>

#include "core/base/thread_pool.h"
#include "core/dataset/dataset.h"
#include "core/model/model.h"
#include "core/train/common/progress.h"
#include "core/train/common/train_options.h"

namespace bridgerec {

// Trains the baseline options.model with a head for each domain name in `targets`, and records its
// losses in `progress`. The model takes ownership of `dataset`. Fails like FindTarget; with
// InvalidArgument if options.model is not a baseline or lacks the ratings that it needs; and with
// Internal if training diverges.
absl::StatusOr<Model> TrainBaseline(Dataset dataset, std::span<const std::string> targets,
                                    const TrainOptions& options, const ThreadPool& thread_pool,
                                    Progress& progress);

}  // namespace bridgerec
