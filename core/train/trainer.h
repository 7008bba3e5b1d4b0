#pragma once

#include <span>
#include <string>

#include <absl/status/statusor.h>

#include "core/base/thread_pool.h"
#include "core/dataset/dataset.h"
#include "core/model/model.h"
#include "core/train/common/progress.h"
#include "core/train/common/train_options.h"
#include "core/train/common/train_result.h"

namespace bridgerec {

// Trains and validates options.model with a head for each domain name in `targets`, and reports to
// `progress`. The model takes ownership of `dataset`. The result does not depend on the size of
// `thread_pool`. Returns InvalidArgument for an unknown target or model, or if the model lacks the
// ratings that it needs; FailedPrecondition if a target has no shared users; and Internal if
// training diverges.
absl::StatusOr<TrainResult> Train(Dataset dataset, std::span<const std::string> targets,
                                  const TrainOptions& options, const ThreadPool& thread_pool,
                                  Progress& progress);

// Returns a model that gives the same scores as that of Train, but skips validation and the mining
// of rules for explanations. Fails like Train.
absl::StatusOr<Model> TrainForScoring(Dataset dataset, std::span<const std::string> targets,
                                      const TrainOptions& options, const ThreadPool& thread_pool,
                                      Progress& progress);

}  // namespace bridgerec
