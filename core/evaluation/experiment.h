#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "core/base/thread_pool.h"
#include "core/dataset/dataset.h"
#include "core/dataset/domain.h"
#include "core/evaluation/evaluation_result.h"
#include "core/metrics/split.h"
#include "core/train/common/progress.h"
#include "core/train/common/train_options.h"

namespace bridgerec {

namespace v1 {
class Selection;
}  // namespace v1

// A model to train, or the ranked lists of an external system.
struct ExperimentArm {
  std::string name;
  TrainOptions train_options;  // Each split overrides the seed.
  // If false, this arm is a variant of the first, and is never selected as the best baseline.
  bool is_baseline = true;
  // If not empty, nothing is trained, and this file is evaluated with EvaluateExternalLists.
  std::string external_lists_path;
  bool use_warm_events = true;  // Whether the model's input includes TestUser::warm_events.
  // If set, returns train_options.sources for each split, from RankSources of its training dataset.
  std::function<std::vector<std::string>(const v1::Selection& ranking, uint64_t seed)>
      select_sources;
};

// The arms to compare, and the splits on which to compare them.
struct Experiment {
  std::vector<ExperimentArm> arms;  // Not empty. The first is the model under test.
  SplitOptions split_options;
  uint64_t first_seed = 0;
  int seed_count = 1;  // Each seed gives another split and another training.
};

// Trains each arm of `experiment` on each split of `dataset` for its domain `target`, and evaluates
// it on the test users, whose held-out events influence no training decision. Reports each split to
// `print_progress`, which may be empty. Returns the first error of MakeSplit, RankSources,
// TrainForScoring, EvaluateModel or EvaluateExternalLists.
absl::StatusOr<EvaluationResult> Evaluate(const Dataset& dataset, const Domain& target,
                                          const Experiment& experiment,
                                          const ThreadPool& thread_pool,
                                          const Progress::Printer& print_progress);

}  // namespace bridgerec
