#include "core/train/nipt/nipt.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <absl/functional/function_ref.h>
#include <absl/status/status.h>

#include "bridgerec/v1/store.pb.h"
#include "core/association/baskets.h"
#include "core/base/status.h"
#include "core/features/item_statistics.h"
#include "core/math/matrix.h"
#include "core/metrics/overlap_users.h"
#include "core/model/head.h"
#include "core/model/model.h"
#include "core/retrieval/neighbor_index.h"
#include "core/train/nipt/count_item_statistics.h"
#include "core/train/nipt/cross_fit.h"
#include "core/train/nipt/embedding.h"
#include "core/train/nipt/export_head.h"
#include "core/train/nipt/fit_head.h"
#include "core/train/nipt/fitted_head.h"
#include "core/train/nipt/mine_rules.h"
#include "core/train/nipt/neighbor_candidates.h"
#include "core/train/nipt/record_hyperparameters.h"
#include "core/train/nipt/stage_costs.h"
#include "core/train/nipt/train_context.h"
#include "core/train/source_selection/select_sources.h"

namespace bridgerec {
namespace {

// Calls task(index) for each index below `count`, on at most two threads, so that the serial steps
// of one task overlap with another task. More concurrent tasks would need more memory.
absl::Status RunTwoAtATime(size_t count, const ThreadPool& thread_pool,
                           absl::FunctionRef<absl::Status(size_t)> task) {
  return thread_pool.ParallelForWithStatus(2, [&](size_t first) -> absl::Status {
    for (size_t index = first; index < count; index += 2) RETURN_IF_ERROR(task(index));
    return absl::OkStatus();
  });
}

// Returns an untrained head with its sources for each of `targets`, and adds each selection to
// `record`.
absl::StatusOr<std::vector<Head>> SelectHeadSources(const TrainContext& context,
                                                    const Baskets& baskets,
                                                    std::span<const std::string> targets,
                                                    v1::TrainingRecord& record) {
  const Dataset& dataset = context.dataset;
  std::vector<Head> heads(targets.size());
  std::vector<v1::Selection> selections(targets.size());
  const auto select_sources = [&](size_t index) -> absl::Status {
    ASSIGN_OR_RETURN(const Domain* target, FindTarget(dataset, targets[index]));
    ASSIGN_OR_RETURN(selections[index],
                     SelectSources(baskets, *target, context.options, context.thread_pool));
    Head& head = heads[index];
    head.domain_index = dataset.GetDomainIndex(*target);
    head.source_domain_indexes = GetChosenSources(dataset, selections[index]);
    head.input_item_mask =
        BuildInputItemMask(dataset, head.domain_index, head.source_domain_indexes);
    return CheckHasOverlapUsers(dataset, *target, head.input_item_mask);
  };
  RETURN_IF_ERROR(RunTwoAtATime(targets.size(), context.thread_pool, select_sources));
  for (v1::Selection& selection : selections) *record.add_selections() = std::move(selection);
  return heads;
}

// Returns a mask by ItemIndex that is true in every target and source of `heads`.
std::vector<bool> BuildEmbeddedItemMask(const Dataset& dataset, std::span<const Head> heads) {
  std::vector<uint32_t> domain_indexes;
  for (const Head& head : heads) {
    domain_indexes.push_back(head.domain_index);
    domain_indexes.append_range(head.source_domain_indexes);
  }
  return dataset.BuildItemMask(domain_indexes);
}

// Sets the rules of each of `heads` if options.mine_rules, and then frees `baskets`.
void MineHeadRules(const TrainContext& context, std::unique_ptr<const Baskets> baskets,
                   std::span<Head> heads) {
  if (!context.options.mine_rules) return;
  for (Head& head : heads) {
    head.nipt()->rules =
        MineRules(*baskets, head.domain_index, head.source_domain_indexes, context.thread_pool);
  }
}

// The result of cross-fitting and fitting every head.
struct FitResult {
  std::vector<FittedHead> heads;
  Matrix item_embeddings;  // The mean of all embedding tables, which is less noisy than any one.
  std::vector<uint32_t> neighbor_candidates;  // User indexes, with duplicates.
};

// Cross-fits and fits each of `heads` in turn, so that the folds of only one are in memory.
// `reference_embeddings` are those of all events, and are freed on return.
absl::StatusOr<FitResult> FitHeads(const TrainContext& context, std::span<const Head> heads,
                                   const ItemStatistics& item_statistics, const Embedder& embedder,
                                   Matrix reference_embeddings, const StageCosts& costs,
                                   Progress& progress) {
  FitResult result{.item_embeddings = reference_embeddings};
  const CrossFitInputs inputs{
      .embedder = embedder,
      .item_statistics = item_statistics,
      .reference_embeddings = std::move(reference_embeddings),
      .fold_bases = ComputeFoldBases(context, heads, embedder, costs, progress)};
  for (const Head& head : heads) {
    const OverlapUsers overlap = FindOverlapUsers(
        context.dataset, context.dataset.domains[head.domain_index], head.input_item_mask);
    const Folds folds = CrossFit(context, overlap, inputs, costs, progress);
    for (const Fold& fold : folds) result.item_embeddings += fold.item_statistics->embeddings;

    progress.BeginStage(overlap.target->name + ": training the bridge", costs.bridge);
    ASSIGN_OR_RETURN(result.heads.emplace_back(), FitHead(context, overlap, folds, progress));
    if (!context.options.use_supplementing) continue;
    for (const OverlapUser& user : overlap.users)
      result.neighbor_candidates.push_back(user.user_index);
  }
  result.item_embeddings /= static_cast<float>(1 + kFoldCount * heads.size());
  return result;
}

// Completes `model` from `fit`: its embeddings, its neighbors and each of its heads.
absl::Status ExportModel(const TrainContext& context, FitResult fit, Model& model) {
  model.item_statistics.embeddings = std::move(fit.item_embeddings);
  return RunTwoAtATime(1 + fit.heads.size(), context.thread_pool, [&](size_t task_index) {
    if (task_index > 0) {
      return ExportHead(context, fit.heads[task_index - 1], model.item_statistics,
                        model.heads[task_index - 1]);
    }
    model.neighbor_pool =
        BuildNeighborPool(model.dataset, model.item_statistics.embeddings,
                          std::move(fit.neighbor_candidates), NeighborIndex::BuildHnsw);
    model.PrecomputeNeighbors(context.thread_pool);
    return absl::OkStatus();
  });
}

}  // namespace

absl::StatusOr<TrainResult> TrainNipt(Dataset dataset, std::span<const std::string> targets,
                                      const TrainOptions& options, const ThreadPool& thread_pool,
                                      Progress& progress) {
  Model model;
  model.dataset = std::move(dataset);
  model.attended_item_count = options.attended_item_count;
  v1::TrainingRecord record;
  RecordNiptHyperparameters(options, record);
  const TrainContext context{model.dataset, options, thread_pool};
  const StageCosts costs = EstimateStageCosts(context, targets.size());
  progress.StartRun(costs.total);

  progress.BeginStage("choosing sources", costs.source_selection);
  auto baskets = std::make_unique<const Baskets>(model.dataset, BasketOptions(), thread_pool);
  ASSIGN_OR_RETURN(model.heads, SelectHeadSources(context, *baskets, targets, record));

  progress.BeginStage("embedding and mining rules", costs.embedding);
  const Embedder embedder(context, BuildEmbeddedItemMask(model.dataset, model.heads));
  Matrix embeddings;
  thread_pool.ParallelInvoke({[&] { embeddings = embedder.EmbedAllEvents(progress); },
                              [&] {
                                model.item_statistics =
                                    CountItemStatistics(model.dataset, thread_pool);
                                MineHeadRules(context, std::move(baskets), model.heads);
                              }});

  ASSIGN_OR_RETURN(FitResult fit, FitHeads(context, model.heads, model.item_statistics, embedder,
                                           std::move(embeddings), costs, progress));
  for (const FittedHead& head : fit.heads) {
    if (head.validation) *record.add_validation() = *head.validation;
  }

  progress.BeginStage("indexing items and finding neighbors", costs.indexing);
  RETURN_IF_ERROR(ExportModel(context, std::move(fit), model));
  return TrainResult{std::move(model), std::move(record)};
}

}  // namespace bridgerec
