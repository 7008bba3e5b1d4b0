#pragma once

#include <vector>

#include <absl/status/statusor.h>

#include "core/base/thread_pool.h"
#include "core/dataset/dataset.h"
#include "core/dataset/domain.h"
#include "core/dataset/event.h"
#include "core/metrics/metrics.h"
#include "core/metrics/split.h"

namespace bridgerec {

struct Model;
class Scorer;

// Ranks all of `target` with `scorer`, except the items of `excluded_events`, which must be in
// `target`, and predicts each rating of `ground_truth`. A ground-truth index of target.size() or
// more is an item that the model does not know. Returns Internal if a score or rating is not
// finite.
absl::StatusOr<UserEvaluation> EvaluateUser(const Scorer& scorer, const Domain& target,
                                            DomainHistory ground_truth,
                                            History excluded_events = {});

// Returns the evaluation of each of split.test_users under the first head of `model`, which was
// trained on that `split` of `dataset`. A user's warm events are never ranked, and are part of the
// model's input if `use_warm_events`. Fails like EvaluateUser.
absl::StatusOr<std::vector<UserEvaluation>> EvaluateModel(const Model& model,
                                                          const Dataset& dataset,
                                                          const Split& split,
                                                          const ThreadPool& thread_pool,
                                                          bool use_warm_events = true);

}  // namespace bridgerec
