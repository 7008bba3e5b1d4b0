#include "core/train/nipt/mine_cooccurrences.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "core/association/cooccurrence_counter.h"
#include "core/base/thread_pool.h"
#include "core/dataset/domain.h"
#include "core/dataset/event.h"
#include "core/dataset/item_index.h"
#include "core/math/matrix.h"
#include "core/train/nipt/hyperparameters.h"

namespace bridgerec {
namespace {

constexpr const auto& kParams = kNiptHyperparameters.cooccurrence;

struct WeightedItem {
  DomainItemIndex item_index;
  float weight = 0;
};

// All pairs of one user's antecedent item and consequent item, which is in the target. A user is
// identified by their row of `consequents`.
struct PairIndex {
  const Domain& target;
  Ragged<uint32_t> antecedent_users;  // By ItemIndex.
  Ragged<WeightedItem> consequents;   // Each has the weight of one pair that contains it.
  Vector consequent_distribution;     // By DomainItemIndex: its fraction of all pairs' weight.
};

// Returns the factor on each user's pairs, which averages 1 over the users with an antecedent. It
// is lower for an active user, each of whose many pairs is less informative.
Vector ComputeUserWeights(const Vector& antecedent_counts,
                          const Ragged<DomainEvent>& target_histories) {
  constexpr float kMinDenominator = 1e-9F;
  Vector weights = Vector::Zero(antecedent_counts.size());
  for (Index row = 0; row < weights.size(); ++row) {
    if (antecedent_counts[row] == 0) continue;
    weights[row] = std::pow(antecedent_counts[row], kParams.user_weight_exponent) /
                   std::sqrt(static_cast<float>(target_histories[row].size()));
  }
  weights *= static_cast<float>((antecedent_counts.array() > 0).count()) /
             std::max(weights.sum(), kMinDenominator);
  return weights;
}

// for_each_antecedent(row, emit) must call emit(item_index) for each antecedent of the user at that
// row of `target_histories`.
template <typename ForEachAntecedent>
PairIndex BuildPairIndex(const ForEachAntecedent& for_each_antecedent,
                         const Ragged<DomainEvent>& target_histories, const Domain& target,
                         size_t item_count) {
  const auto user_count = static_cast<Index>(target_histories.size());
  PairIndex pairs{.target = target, .consequent_distribution = Vector::Zero(target.size())};
  pairs.antecedent_users = GroupByRow<uint32_t>(item_count, [&](const auto& emit) {
    for (uint32_t row = 0; row < user_count; ++row)
      for_each_antecedent(row, [&](ItemIndex item_index) { emit(item_index.value(), row); });
  });
  Vector antecedent_counts = Vector::Zero(user_count);
  for (const uint32_t row : pairs.antecedent_users.values) antecedent_counts[row] += 1;
  const Vector user_weights = ComputeUserWeights(antecedent_counts, target_histories);

  Vector& distribution = pairs.consequent_distribution;
  for (Index row = 0; row < user_count; ++row) {
    for (const DomainEvent& event :
         GetRecentEvents(target_histories[row], kMaxCooccurrenceEvents)) {
      if (!event.is_positive()) continue;
      const float weight = event.weight * user_weights[row];
      pairs.consequents.values.push_back({event.item_index, weight});
      distribution[event.item_index.value()] += weight * antecedent_counts[row];
    }
    pairs.consequents.EndRow();
  }
  distribution /= std::max(distribution.sum(), 1.0F);
  return pairs;
}

// Finds the related items of one antecedent at a time, and reuses its buffers. Not thread-safe.
class RelatedItemMiner {
 public:
  explicit RelatedItemMiner(const PairIndex& pairs)
      : pairs_(pairs), counter_(pairs.target.size()) {}

  // Appends the row of `antecedent` to `related_items`, most significant item first.
  void AppendRelatedItems(ItemIndex antecedent, Ragged<RelatedItem>& related_items) {
    if (pairs_.antecedent_users[antecedent.value()].size() < kParams.min_user_count)
      return related_items.EndRow();
    const float total_weight = CountConsequents(antecedent);
    candidates_.clear();
    counter_.Drain([&](DomainItemIndex item_index, WeightedCooccurrenceCount pair) {
      if (pair.count < kParams.min_user_count) return;
      const float fraction = pairs_.consequent_distribution[item_index.value()];
      const float observed = pair.weight;
      const float expected = total_weight * fraction;
      if (observed <= expected) return;
      const float excess = (observed - expected) *
                           (1 - kParams.count_discount / static_cast<float>(pair.count)) /
                           (total_weight + kParams.strength_smoothing);
      const float significance = observed * std::log((observed + kParams.ratio_smoothing) /
                                                     (expected + kParams.ratio_smoothing));
      candidates_.push_back({significance, {item_index, excess / fraction}});
    });

    const auto last =
        candidates_.begin() + std::min(candidates_.size(), kParams.max_related_item_count);
    std::ranges::partial_sort(candidates_, last, std::greater(), &Candidate::significance);
    for (const Candidate& candidate : std::span(candidates_.begin(), last))
      related_items.values.push_back(candidate.related_item);
    related_items.EndRow();
  }

 private:
  struct Candidate {
    float significance = 0;
    RelatedItem related_item;
  };

  // Adds each pair of `antecedent` with another item to counter_, and returns their total weight.
  float CountConsequents(ItemIndex antecedent) {
    constexpr size_t kPrefetchDistance = 4;
    const DomainItemIndex same_item =
        pairs_.target.ToDomainItemIndex(antecedent).value_or(DomainItemIndex(kInvalidIndex));
    // The users' rows are far apart in memory, so all are looked up before any is read.
    rows_.clear();
    for (const uint32_t row : pairs_.antecedent_users[antecedent.value()])
      rows_.push_back(pairs_.consequents[row]);
    float total_weight = 0;
    for (size_t row = 0; row < rows_.size(); ++row) {
      __builtin_prefetch(rows_[std::min(row + kPrefetchDistance, rows_.size() - 1)].data());
      for (const auto [item_index, weight] : rows_[row]) {
        if (item_index == same_item) continue;
        counter_.Add(item_index, weight);
        total_weight += weight;
      }
    }
    return total_weight;
  }

  const PairIndex& pairs_;
  CooccurrenceCounter<WeightedCooccurrenceCount, DomainItemIndex> counter_;
  std::vector<std::span<const WeightedItem>> rows_;
  std::vector<Candidate> candidates_;
};

Ragged<RelatedItem> MineRelatedItems(const PairIndex& pairs, const ThreadPool& thread_pool) {
  // Items are assigned round-robin, because the popular ones come first and are most of the work.
  constexpr uint32_t kShardCount = 16;
  const size_t item_count = pairs.antecedent_users.size();
  std::vector<Ragged<RelatedItem>> shards(kShardCount);
  thread_pool.ParallelFor(kShardCount, [&](size_t shard_index) {
    RelatedItemMiner miner(pairs);
    for (uint32_t row = shard_index; row < item_count; row += kShardCount)
      miner.AppendRelatedItems(ItemIndex(row), shards[shard_index]);
  });
  Ragged<RelatedItem> related_items;
  for (size_t row = 0; row < item_count; ++row)
    related_items.AddRow(shards[row % kShardCount][row / kShardCount]);
  return related_items;
}

}  // namespace

Ragged<RelatedItem> MineSourceCooccurrences(
    const TrainContext& context, const OverlapUsers& overlap,
    absl::FunctionRef<bool(const OverlapUser&)> is_included) {
  const auto for_each_antecedent = [&](size_t overlap_index, const auto& emit) {
    if (!is_included(overlap.users[overlap_index])) return;
    for (const Event& event :
         GetRecentEvents(overlap.source_histories[overlap_index], kMaxCooccurrenceEvents)) {
      if (event.is_positive()) emit(event.item_index);
    }
  };
  return MineRelatedItems(BuildPairIndex(for_each_antecedent, overlap.target_histories,
                                         *overlap.target, context.dataset.item_count()),
                          context.thread_pool);
}

Ragged<RelatedItem> MineTargetCooccurrences(const TrainContext& context,
                                            const OverlapUsers& overlap,
                                            const std::vector<bool>& holdout_mask) {
  const auto for_each_antecedent = [&](size_t row, const auto& emit) {
    if (!holdout_mask.empty() && holdout_mask[overlap.target_users[row]]) return;
    for (const DomainEvent& event :
         GetRecentEvents(overlap.target_events[row], kMaxCooccurrenceEvents)) {
      if (event.is_positive()) emit(overlap.target->ToItemIndex(event.item_index));
    }
  };
  return MineRelatedItems(BuildPairIndex(for_each_antecedent, overlap.target_events,
                                         *overlap.target, context.dataset.item_count()),
                          context.thread_pool);
}

}  // namespace bridgerec
