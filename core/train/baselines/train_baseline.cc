#include "core/train/baselines/train_baseline.h"

#include <string_view>
#include <utility>

#include <absl/status/status.h>

#include "core/base/status.h"
#include "core/dataset/domain.h"
#include "core/math/matrix.h"
#include "core/metrics/overlap_users.h"
#include "core/model/head.h"
#include "core/retrieval/neighbor_index.h"
#include "core/train/baselines/baseline_head.h"
#include "core/train/baselines/baseline_task.h"
#include "core/train/baselines/common_mapping.h"
#include "core/train/baselines/factorization.h"
#include "core/train/baselines/nipt_paper.h"
#include "core/train/baselines/ptupcdr.h"
#include "core/train/baselines/unmapped.h"
#include "core/train/common/model_names.h"

namespace bridgerec {
namespace {

absl::Status CheckRatingRequirement(const ModelSpec& spec, const BaselineTask& task,
                                    std::string_view target_name) {
  if (spec.rating_requirement != RatingRequirement::kNone && task.target_ratings.values.empty())
    return InvalidArgumentError("{} needs ratings, and {} has none", spec.name, target_name);
  if (spec.rating_requirement == RatingRequirement::kSharedRatings && task.shared_users.empty()) {
    return InvalidArgumentError("{} needs users with ratings both in {} and in another domain",
                                spec.name, target_name);
  }
  return absl::OkStatus();
}

// `kind` must not be kNipt.
absl::StatusOr<Factors> FitFactors(ModelKind kind, const BaselineTask& task) {
  switch (kind) {
    case ModelKind::kNiptPaper:
      return FitNiptPaper(task);
    case ModelKind::kBestSellers:  // It ranks by sales, but predicts ratings with item means.
    case ModelKind::kItemMean:
      return FitItemMean(task);
    case ModelKind::kBiasTransfer:
      return FitBiasTransfer(task);
    case ModelKind::kTargetOnly:
      return FitTargetOnly(task);
    case ModelKind::kCmf:
      return FitCmf(task);
    case ModelKind::kEmcdr:
      return FitEmcdr(task);
    case ModelKind::kDcdcsr:
      return FitDcdcsr(task);
    case ModelKind::kSscdr:
      return FitSscdr(task);
    case ModelKind::kPtupcdr:
      return FitPtupcdr(task);
    case ModelKind::kNipt:
      break;
  }
  std::unreachable();
}

}  // namespace

absl::StatusOr<Model> TrainBaseline(Dataset dataset, std::span<const std::string> targets,
                                    const TrainOptions& options, const ThreadPool& thread_pool,
                                    Progress& progress) {
  const ModelSpec* spec = FindModelSpec(options.model);
  if (spec == nullptr || spec->kind == ModelKind::kNipt)
    return InvalidArgumentError("there is no baseline model named {}", options.model);
  Model model;
  model.dataset = std::move(dataset);
  // A baseline has no neighbors, but every model must have an index and a row for each user.
  model.neighbor_pool.index = NeighborIndex::BuildExact(Matrix(0, 1));
  model.neighbors.offsets.resize(model.dataset.user_ids.size() + 1);
  for (const std::string& target_name : targets) {
    ASSIGN_OR_RETURN(const Domain* target, FindTarget(model.dataset, target_name));
    const BaselineTask task =
        MakeBaselineTask(model.dataset, *target, options, thread_pool, progress);
    RETURN_IF_ERROR(CheckRatingRequirement(*spec, task, target_name));
    ASSIGN_OR_RETURN(const Factors factors, FitFactors(spec->kind, task));
    ASSIGN_OR_RETURN(Head head, BuildBaselineHead(task, factors));
    // Without user factors, a head gives every user the best sellers.
    if (spec->kind == ModelKind::kBestSellers) head.parameters = BaselineParameters();
    model.heads.push_back(std::move(head));
  }
  return model;
}

}  // namespace bridgerec
