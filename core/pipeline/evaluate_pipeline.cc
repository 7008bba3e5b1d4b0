#include "core/pipeline/evaluate_pipeline.h"

#include <string_view>
#include <utility>

#include "core/association/baskets.h"
#include "core/base/status.h"
#include "core/dataset/dataset.h"
#include "core/dataset/domain.h"
#include "core/dataset/reindex.h"
#include "core/evaluation/experiment.h"
#include "core/evaluation/split_files.h"
#include "core/ingest/load_dataset.h"

namespace bridgerec {
namespace {

struct EvaluationInput {
  Dataset dataset;  // With duplicate events, which a split by time needs.
  std::vector<std::string> target_names;
};

// Loads the dataset, and sets the duplicate policy and the resolved sources in `options`.
absl::StatusOr<EvaluationInput> LoadInput(EvaluatePipelineOptions& options,
                                          const ThreadPool& thread_pool,
                                          PipelineObserver& observer) {
  options.dataset.duplicate_policy = DuplicatePolicy::kKeep;
  ASSIGN_OR_RETURN(LoadResult loaded,
                   LoadSelectedDomains(options.dataset, options.domains, thread_pool, observer));
  ASSIGN_OR_RETURN(std::vector<std::string> target_names,
                   ResolveTargets(loaded.dataset, options.domains, observer));
  options.arms.training.sources = ResolveSources(loaded.dataset, options.domains);
  return EvaluationInput{std::move(loaded.dataset), std::move(target_names)};
}

std::vector<int> GetValuesOrDefault(const std::vector<int>& values, int default_value) {
  return values.empty() ? std::vector{default_value} : values;
}

// Returns the split options of each experiment on `target`; there is at least one.
absl::StatusOr<std::vector<SplitOptions>> ListSplitOptions(const EvaluatePipelineOptions& options,
                                                           const Dataset& dataset,
                                                           const Domain& target) {
  SplitOptions split = options.split;
  if (options.split_by_time && !split.cutoff_time) {
    ASSIGN_OR_RETURN(split.cutoff_time, ComputeDefaultCutoffTime(dataset, target));
  }
  std::vector<SplitOptions> splits;
  for (const int holdout_percent :
       GetValuesOrDefault(options.holdout_percents, options.split.holdout_percent)) {
    for (const int warm_event_count :
         GetValuesOrDefault(options.warm_event_counts, options.split.warm_event_count)) {
      split.holdout_percent = holdout_percent;
      split.warm_event_count = warm_event_count;
      splits.push_back(split);
    }
  }
  return splits;
}

// Sets the associations and domain names of `result` from `dataset`, after merging its duplicates.
absl::Status MineDomainAssociations(const Dataset& dataset, const ThreadPool& thread_pool,
                                    EvaluatePipelineResult& result) {
  const Dataset merged = ReindexDataset(dataset, dataset.histories, thread_pool).dataset;
  for (const Domain& domain : merged.domains) result.domain_names.push_back(domain.name);
  const Baskets baskets(merged, {}, thread_pool);
  ASSIGN_OR_RETURN(result.associations,
                   MineAssociations(baskets, ListAllDomainPairs(merged), {}, thread_pool));
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<EvaluatePipelineResult> RunEvaluatePipeline(EvaluatePipelineOptions options,
                                                           const ThreadPool& thread_pool,
                                                           PipelineObserver& observer) {
  ASSIGN_OR_RETURN(const EvaluationInput input, LoadInput(options, thread_pool, observer));
  const Dataset& dataset = input.dataset;
  const auto report_progress = [&](std::string_view line) { observer.OnProgress(line); };
  EvaluatePipelineResult result;
  for (const std::string& target_name : input.target_names) {
    const Domain& target = *dataset.FindDomain(target_name);
    ASSIGN_OR_RETURN(const std::vector<SplitOptions> splits,
                     ListSplitOptions(options, dataset, target));
    for (const SplitOptions& split : splits) {
      Experiment experiment = {.split_options = split,
                               .first_seed = options.arms.training.seed,
                               .seed_count = options.seed_count};
      ASSIGN_OR_RETURN(experiment.arms, BuildExperimentArms(options.arms, dataset, target, split));
      ASSIGN_OR_RETURN(result.experiments.emplace_back(),
                       Evaluate(dataset, target, experiment, thread_pool, report_progress));
    }
  }
  observer.OnExperimentsFinished(result.experiments);
  if (options.mine_associations) {
    RETURN_IF_ERROR(MineDomainAssociations(dataset, thread_pool, result));
  }
  return result;
}

absl::StatusOr<size_t> ExportEvaluationSplit(EvaluatePipelineOptions options,
                                             const std::filesystem::path& output_directory,
                                             const ThreadPool& thread_pool,
                                             PipelineObserver& observer) {
  ASSIGN_OR_RETURN(const EvaluationInput input, LoadInput(options, thread_pool, observer));
  const Dataset& dataset = input.dataset;
  const Domain& target = *dataset.FindDomain(input.target_names.front());
  ASSIGN_OR_RETURN(const std::vector<SplitOptions> splits,
                   ListSplitOptions(options, dataset, target));
  ASSIGN_OR_RETURN(const Split split, MakeSplit(dataset, target, splits.front(),
                                                options.arms.training.seed, thread_pool));
  RETURN_IF_ERROR(WriteSplit(dataset, split, output_directory));
  return split.test_users.size();
}

}  // namespace bridgerec
