#include "core/train/nipt/stage_costs.h"

#include <cstddef>

#include "core/dataset/dataset.h"
#include "core/metrics/overlap_users.h"

namespace bridgerec {
namespace {

constexpr double kEmbeddingCostPerEvent = 0.6;
constexpr double kEmbeddingCostPerItem = 5;
// The cost of an embedding that starts from another's basis, relative to one that does not.
constexpr double kRefinementCostRatio = 0.35;
constexpr double kSelectionCostPerDomain = 100'000;
constexpr double kBridgeCostPerStep = 7000;
constexpr double kNeighborCostPerUser = 15;

}  // namespace

StageCosts EstimateStageCosts(const TrainContext& context, size_t target_count) {
  const Dataset& dataset = context.dataset;
  const auto head_count = static_cast<double>(target_count);
  const bool shares_bases = target_count > 1;
  StageCosts costs;
  costs.source_selection =
      kSelectionCostPerDomain * static_cast<double>(dataset.domains.size() - 2) * head_count;
  costs.embedding = kEmbeddingCostPerEvent * static_cast<double>(dataset.histories.values.size()) +
                    kEmbeddingCostPerItem * static_cast<double>(dataset.item_count());
  costs.fold_embedding = costs.embedding * (shares_bases ? kRefinementCostRatio : 1);
  costs.bridge = kBridgeCostPerStep * context.options.step_count;
  costs.indexing = costs.bridge / 2 * head_count +
                   kNeighborCostPerUser * static_cast<double>(dataset.user_ids.size());
  costs.total = costs.source_selection + costs.embedding * (shares_bases ? 1 + kFoldCount : 1) +
                (kFoldCount * costs.fold_embedding + costs.bridge) * head_count + costs.indexing;
  return costs;
}

}  // namespace bridgerec
