#include "core/train/nipt/cross_fit.h"

#include <cstdint>
#include <format>
#include <ranges>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <absl/functional/function_ref.h>

#include "core/base/thread_pool.h"
#include "core/dataset/dataset.h"
#include "core/dataset/item_index.h"

namespace bridgerec {
namespace {

// Calls task(fold_index, progress) for each fold, two at a time, so that the serial steps of one
// overlap with the other; more would need more memory. Each pair is one stage of `progress`, which
// is not thread-safe, so only the first of a pair reports.
void ForEachFold(std::string_view stage_name, double fold_cost, const ThreadPool& thread_pool,
                 Progress& progress, absl::FunctionRef<void(int, Progress&)> task) {
  static_assert(kFoldCount % 2 == 0);
  for (int first = 0; first < kFoldCount; first += 2) {
    progress.BeginStage(std::format("{}, part {} of {}", stage_name, first / 2 + 1, kFoldCount / 2),
                        2 * fold_cost);
    Progress silent_progress;
    thread_pool.ParallelInvoke(
        {[&] { task(first, progress); }, [&] { task(first + 1, silent_progress); }});
  }
}

}  // namespace

FoldBases ComputeFoldBases(const TrainContext& context, std::span<const Head> heads,
                           const Embedder& embedder, const StageCosts& costs, Progress& progress) {
  FoldBases bases;
  if (heads.size() == 1) return bases;
  const Dataset& dataset = context.dataset;
  const std::vector<bool> target_item_mask = dataset.BuildItemMask(
      heads | std::views::transform(&Head::domain_index) | std::ranges::to<std::vector>());
  std::vector<int> user_folds(dataset.user_ids.size());
  for (uint32_t user_index = 0; user_index < user_folds.size(); ++user_index)
    user_folds[user_index] = ComputeFoldIndex(dataset.user_ids[user_index]);

  const auto compute_basis = [&](int fold_index, Progress& fold_progress) {
    const auto is_included = [&](uint32_t user_index, ItemIndex item_index) {
      return user_folds[user_index] != fold_index || !target_item_mask[item_index.value()];
    };
    bases[fold_index] = embedder.EmbedEvents(is_included, fold_progress).basis;
  };
  ForEachFold("embedding for cross-fitting", costs.embedding, context.thread_pool, progress,
              compute_basis);
  return bases;
}

Folds CrossFit(const TrainContext& context, const OverlapUsers& overlap,
               const CrossFitInputs& inputs, const StageCosts& costs, Progress& progress) {
  Folds folds;
  const auto build_fold = [&](int fold_index, Progress& fold_progress) {
    const std::vector<bool> fold_mask = overlap.BuildFoldMask(fold_index);
    const auto is_included = [&](uint32_t user_index, ItemIndex item_index) {
      return !fold_mask[user_index] || !overlap.target->Contains(item_index);
    };
    ItemStatistics item_statistics = inputs.item_statistics;
    item_statistics.embeddings =
        inputs.embedder.EmbedEvents(is_included, fold_progress, inputs.fold_bases[fold_index])
            .item_embeddings;
    AlignEmbeddings(inputs.reference_embeddings, item_statistics.embeddings, context.thread_pool);
    folds[fold_index] = BuildFold(context, overlap, fold_index, std::move(item_statistics));
  };
  ForEachFold(overlap.target->name + ": cross-fitting", costs.fold_embedding, context.thread_pool,
              progress, build_fold);
  return folds;
}

}  // namespace bridgerec
