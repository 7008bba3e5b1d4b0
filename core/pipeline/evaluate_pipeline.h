#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "core/association/rules.h"
#include "core/base/thread_pool.h"
#include "core/evaluation/evaluation_result.h"
#include "core/ingest/dataset_options.h"
#include "core/metrics/split.h"
#include "core/pipeline/domain_selection.h"
#include "core/pipeline/experiment_arms.h"
#include "core/pipeline/observer.h"

namespace bridgerec {

struct EvaluatePipelineOptions {
  DatasetOptions dataset;  // Always loaded with DuplicatePolicy::kKeep.
  DomainSelection domains;
  // `domains` replaces arms.training.sources, and arms.training.seed is the first split's seed.
  ArmOptions arms;

  SplitOptions split;
  // Splits by time even without split.cutoff_time, at each target's ComputeDefaultCutoffTime.
  bool split_by_time = false;
  // One experiment runs for each combination of these, which replace split.holdout_percent and
  // split.warm_event_count. An empty list keeps the value in `split`.
  std::vector<int> holdout_percents;
  std::vector<int> warm_event_counts;
  int seed_count = 1;

  bool mine_associations = false;  // Fills EvaluatePipelineResult::associations.
};

struct EvaluatePipelineResult {
  // In order of target, then of holdout_percents, then of warm_event_counts.
  std::vector<EvaluationResult> experiments;
  // If requested: the association of each pair of domains, and the names that it indexes.
  std::vector<Association> associations;
  std::vector<std::string> domain_names;
};

// Loads the dataset and runs the experiments of `options`, reporting to `observer`. It writes no
// file. Fails like LoadSelectedDomains, ResolveTargets, ComputeDefaultCutoffTime,
// BuildExperimentArms and Evaluate.
absl::StatusOr<EvaluatePipelineResult> RunEvaluatePipeline(EvaluatePipelineOptions options,
                                                           const ThreadPool& thread_pool,
                                                           PipelineObserver& observer);

// Loads the dataset and writes, to `output_directory`, the first split that RunEvaluatePipeline
// would evaluate with `options`. Returns the number of test users. Fails like LoadSelectedDomains,
// ResolveTargets, ComputeDefaultCutoffTime, MakeSplit and WriteSplit.
absl::StatusOr<size_t> ExportEvaluationSplit(EvaluatePipelineOptions options,
                                             const std::filesystem::path& output_directory,
                                             const ThreadPool& thread_pool,
                                             PipelineObserver& observer);

}  // namespace bridgerec
