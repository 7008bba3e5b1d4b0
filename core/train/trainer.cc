#include "core/train/trainer.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "bridgerec/v1/store.pb.h"
#include "core/base/status.h"
#include "core/dataset/domain.h"
#include "core/metrics/evaluate_model.h"
#include "core/metrics/metrics.h"
#include "core/metrics/overlap_users.h"
#include "core/metrics/split.h"
#include "core/metrics/validation_record.h"
#include "core/train/baselines/hyperparameters.h"
#include "core/train/baselines/train_baseline.h"
#include "core/train/common/model_names.h"
#include "core/train/nipt/nipt.h"
#include "core/train/source_selection/select_sources.h"

namespace bridgerec {
namespace {

// Returns the `evaluations` of split.test_users in the order of the validation users of
// `overlap_users`, which must be the same users.
std::vector<MetricAccumulator> CollectValidationMetrics(
    const OverlapUsers& overlap_users, const Split& split,
    std::span<const UserEvaluation> evaluations) {
  std::vector<MetricAccumulator> user_metrics;
  for (const OverlapUser& user : overlap_users.users) {
    if (!user.is_validation) continue;
    const auto test_user =
        std::ranges::lower_bound(split.test_users, user.user_index, {}, &TestUser::user_index);
    user_metrics.push_back(evaluations[test_user - split.test_users.begin()].metrics);
  }
  return user_metrics;
}

// Validates the baseline options.model against best sellers. Unlike nipt, which cross-fits, each is
// trained an extra time, without the validation users' target events.
absl::StatusOr<v1::Validation> ValidateBaseline(const Dataset& dataset,
                                                const std::string& target_name,
                                                const TrainOptions& options,
                                                const ThreadPool& thread_pool) {
  ASSIGN_OR_RETURN(const Domain* target, FindTarget(dataset, target_name));
  const OverlapUsers overlap_users =
      FindOverlapUsers(dataset, *target, std::vector(dataset.item_count(), true));
  const Split split = HoldOutUsers(dataset, *target, overlap_users.holdout_mask, thread_pool);
  const auto validate_model =
      [&](const std::string& model_name) -> absl::StatusOr<std::vector<MetricAccumulator>> {
    TrainOptions model_options = options;
    model_options.model = model_name;
    Progress silent_progress;
    ASSIGN_OR_RETURN(const Model model,
                     TrainBaseline(split.training_dataset, std::array{target_name}, model_options,
                                   thread_pool, silent_progress));
    ASSIGN_OR_RETURN(const std::vector<UserEvaluation> evaluations,
                     EvaluateModel(model, dataset, split, thread_pool));
    return CollectValidationMetrics(overlap_users, split, evaluations);
  };
  ASSIGN_OR_RETURN(const auto model_metrics, validate_model(options.model));
  ASSIGN_OR_RETURN(const auto best_seller_metrics, validate_model(kBestSellersModel));
  return MakeValidationRecord(overlap_users, model_metrics, best_seller_metrics);
}

absl::StatusOr<TrainResult> ValidateAndTrainBaseline(Dataset dataset,
                                                     std::span<const std::string> targets,
                                                     const TrainOptions& options,
                                                     const ThreadPool& thread_pool,
                                                     Progress& progress) {
  TrainResult result;
  progress.StartRun(2);
  progress.BeginStage("validating " + options.model, 1);
  for (const std::string& target_name : targets) {
    ASSIGN_OR_RETURN(*result.record.add_validation(),
                     ValidateBaseline(dataset, target_name, options, thread_pool));
  }
  progress.BeginStage("training " + options.model, 1);
  ASSIGN_OR_RETURN(result.model,
                   TrainBaseline(std::move(dataset), targets, options, thread_pool, progress));
  RecordBaselineHyperparameters(options, result.record);
  return result;
}

}  // namespace

absl::StatusOr<TrainResult> Train(Dataset dataset, std::span<const std::string> targets,
                                  const TrainOptions& options, const ThreadPool& thread_pool,
                                  Progress& progress) {
  const auto train = options.model == kDefaultModel ? TrainNipt : ValidateAndTrainBaseline;
  ASSIGN_OR_RETURN(TrainResult result,
                   train(std::move(dataset), targets, options, thread_pool, progress));
  result.record.set_model(options.model);
  result.record.set_seed(options.seed);
  RecordSourceSelectionHyperparameters(result.record);
  return result;
}

absl::StatusOr<Model> TrainForScoring(Dataset dataset, std::span<const std::string> targets,
                                      const TrainOptions& options, const ThreadPool& thread_pool,
                                      Progress& progress) {
  if (options.model != kDefaultModel)
    return TrainBaseline(std::move(dataset), targets, options, thread_pool, progress);
  TrainOptions scoring_options = options;
  scoring_options.mine_rules = false;
  scoring_options.run_validation = false;
  ASSIGN_OR_RETURN(TrainResult result,
                   TrainNipt(std::move(dataset), targets, scoring_options, thread_pool, progress));
  return std::move(result.model);
}

}  // namespace bridgerec
