#include "core/evaluation/experiment.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <ctime>
#include <format>
#include <optional>

#include <absl/status/status.h>

#include "bridgerec/v1/store.pb.h"
#include "core/association/baskets.h"
#include "core/base/status.h"
#include "core/dataset/event.h"
#include "core/evaluation/metric_aggregator.h"
#include "core/evaluation/split_files.h"
#include "core/metrics/evaluate_model.h"
#include "core/metrics/metrics.h"
#include "core/model/head.h"
#include "core/model/model.h"
#include "core/train/source_selection/select_sources.h"
#include "core/train/trainer.h"

namespace bridgerec {
namespace {

EvaluationProtocol MakeProtocol(const Dataset& dataset, const Experiment& experiment) {
  EvaluationProtocol protocol{experiment.split_options, experiment.first_seed,
                              experiment.seed_count};
  if (experiment.split_options.cutoff_time) {
    protocol.untimed_event_count =
        std::ranges::count(dataset.histories.values, kUntimed, &Event::time);
  }
  return protocol;
}

// Trains and evaluates `arm` on `split`. Adds the CPU time to `summary`, and sets its losses and
// sources unless an earlier split did.
absl::StatusOr<std::vector<UserEvaluation>> TrainAndEvaluate(
    const Dataset& dataset, const Domain& target, const Split& split, const ExperimentArm& arm,
    const ThreadPool& thread_pool, ArmSummary& summary) {
  Progress progress;
  const std::clock_t start_time = std::clock();
  ASSIGN_OR_RETURN(const Model model,
                   TrainForScoring(split.training_dataset, std::array{target.name},
                                   arm.train_options, thread_pool, progress));
  summary.cpu_seconds += static_cast<double>(std::clock() - start_time) / CLOCKS_PER_SEC;
  if (summary.losses.empty()) summary.losses = progress.losses();
  // A baseline does not select its sources.
  const Head& head = model.heads.front();
  if (summary.sources.empty() && dataset.domains.size() > 2 && !head.is_baseline()) {
    for (const uint32_t source_index : head.source_domain_indexes)
      summary.sources.push_back(dataset.domains[source_index].name);
  }
  return EvaluateModel(model, dataset, split, thread_pool, arm.use_warm_events);
}

// Evaluates every arm on the split of `seed`, and adds the outcome to `aggregator` and `result`.
absl::Status EvaluateSplit(const Dataset& dataset, const Domain& target,
                           const Experiment& experiment, uint64_t seed,
                           const ThreadPool& thread_pool, MetricAggregator& aggregator,
                           EvaluationResult& result) {
  ASSIGN_OR_RETURN(const Split split,
                   MakeSplit(dataset, target, experiment.split_options, seed, thread_pool));
  const Domain& training_target = *split.training_dataset.FindDomain(target.name);
  std::optional<v1::Selection> source_ranking;
  // In reverse order, so that a bad file or a baseline without ratings fails before the longest
  // training starts.
  for (size_t arm_index = experiment.arms.size(); arm_index-- > 0;) {
    ExperimentArm arm = experiment.arms[arm_index];
    arm.train_options.seed = seed;
    if (arm.select_sources) {
      if (!source_ranking) {
        ASSIGN_OR_RETURN(source_ranking,
                         RankSources(Baskets(split.training_dataset, {}, thread_pool),
                                     training_target, thread_pool));
      }
      arm.train_options.sources = arm.select_sources(*source_ranking, seed);
    }
    ASSIGN_OR_RETURN(
        const std::vector<UserEvaluation> evaluations,
        arm.external_lists_path.empty()
            ? TrainAndEvaluate(dataset, target, split, arm, thread_pool, result.arms[arm_index])
            : EvaluateExternalLists(arm.external_lists_path, dataset, target, split));
    const size_t missing_count = std::ranges::count_if(
        evaluations, [](const UserEvaluation& user) { return user.ranked_items.empty(); });
    if (missing_count > 0) result.protocol.missing_users.push_back({arm_index, missing_count});
    aggregator.AddSplit(arm_index, split, training_target.size(), evaluations);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<EvaluationResult> Evaluate(const Dataset& dataset, const Domain& target,
                                          const Experiment& experiment,
                                          const ThreadPool& thread_pool,
                                          const Progress::Printer& print_progress) {
  EvaluationResult result{target.name, MakeProtocol(dataset, experiment)};
  for (const ExperimentArm& arm : experiment.arms)
    result.arms.push_back({arm.name, arm.is_baseline});
  MetricAggregator aggregator(experiment.arms.size());
  Progress progress(print_progress);
  progress.StartRun(experiment.seed_count);
  for (int split_index = 0; split_index < experiment.seed_count; ++split_index) {
    const uint64_t seed = experiment.first_seed + split_index;
    progress.BeginStage(std::format("{}: seed {}", target.name, seed), 1);
    RETURN_IF_ERROR(
        EvaluateSplit(dataset, target, experiment, seed, thread_pool, aggregator, result));
  }
  for (ArmSummary& arm : result.arms) arm.cpu_seconds /= experiment.seed_count;
  result.segments = aggregator.SummarizeSegments(result.arms);
  return result;
}

}  // namespace bridgerec
