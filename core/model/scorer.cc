#include "core/model/scorer.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/dataset/domain.h"
#include "core/features/user_features.h"
#include "core/model/best_seller_scorer.h"
#include "core/model/head.h"
#include "core/model/model.h"
#include "core/model/nipt_scorer.h"
#include "core/model/supplementing.h"
#include "core/model/user_factor_scorer.h"

namespace bridgerec {
namespace {

// Returns the scorer of the NIPT `head` for `input_events`, which are all in head.input_item_mask.
// `neighbors` is Model::FindNeighbors of those events.
std::unique_ptr<Scorer> CreateHistoryScorer(const Model& model, const Head& head,
                                            History input_events,
                                            std::span<const uint32_t> neighbors) {
  if (input_events.empty()) return std::make_unique<BestSellerScorer>(head);

  const Ragged<Event>& histories = model.dataset.histories;
  for (const uint32_t user_index : neighbors) __builtin_prefetch(&histories[user_index].back());
  const std::vector<ItemIndex> attended_items = SupplementHistory(
      input_events, neighbors, histories, model.attended_item_count, head.input_item_mask);
  const UserFeatures user_features =
      ComputeUserFeatures(model.item_statistics, input_events, attended_items);
  const Domain& target = model.dataset.domains[head.domain_index];
  std::vector<Event> target_history;
  std::ranges::copy_if(input_events, std::back_inserter(target_history),
                       [&](const Event& event) { return target.Contains(event.item_index); });
  return std::make_unique<NiptScorer>(head, model.item_statistics, input_events, user_features,
                                      target_history);
}

}  // namespace

std::vector<Hit> Scorer::FindTopItems(size_t count, ItemMask item_mask,
                                      std::optional<Hit> cursor) const {
  return CreateSearch(count, std::move(item_mask), cursor).Finish();
}

Ragged<Attribution> Scorer::ComputeAttributions(
    const Model& /*model*/, History /*history*/, std::span<const Hit> hits,
    const std::vector<bool>& /*explainable_item_mask*/) const {
  Ragged<Attribution> attributions;
  attributions.offsets.resize(hits.size() + 1);
  return attributions;
}

History SelectHistory(const Model& model, std::optional<uint32_t> user_index,
                      History merged_history) {
  return user_index && merged_history.empty() ? model.dataset.histories[*user_index]
                                              : merged_history;
}

std::unique_ptr<Scorer> CreateScorer(const Model& model, const Head& head,
                                     std::optional<uint32_t> user_index, History merged_history) {
  if (const BaselineParameters* baseline = head.baseline()) {
    if (user_index && *user_index < baseline->user_factors.rows())
      return std::make_unique<UserFactorScorer>(head, *user_index);
    return std::make_unique<BestSellerScorer>(head);
  }
  const History history = SelectHistory(model, user_index, merged_history);
  // Training precomputed the neighbors of each whole stored history.
  if (user_index && merged_history.empty() && AreAllEventsInMask(head, history))
    return CreateHistoryScorer(model, head, history, model.neighbors[*user_index]);
  const std::vector<Event> input_events = FilterInputEvents(head, history);
  return CreateHistoryScorer(model, head, input_events, model.FindNeighbors(input_events));
}

}  // namespace bridgerec
