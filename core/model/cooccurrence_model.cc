#include "core/model/cooccurrence_model.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>

#include <hwy/contrib/sort/vqsort.h>

namespace bridgerec {
namespace {

// Returns the factor on the strengths of each event in a history of `history_length` events.
float ComputeLengthNormalization(size_t history_length) {
  return 1 / std::sqrt(static_cast<float>(std::min(history_length, kMaxCooccurrenceEvents)));
}

}  // namespace

void MergeRelatedItems(std::vector<RelatedItem>& related_items) {
  // The strength breaks ties, so that the order of each sum is fixed.
  std::vector<uint64_t> keys(related_items.size());
  std::ranges::transform(related_items, keys.begin(), [](const RelatedItem& item) {
    return uint64_t{item.item_index.value()} << 32 | std::bit_cast<uint32_t>(item.strength);
  });
  thread_local const hwy::Sorter sorter;
  sorter(keys.data(), keys.size(), hwy::SortAscending());
  size_t merged_count = 0;
  for (const uint64_t key : keys) {
    const DomainItemIndex item_index(static_cast<uint32_t>(key >> 32));
    if (merged_count == 0 || related_items[merged_count - 1].item_index != item_index)
      related_items[merged_count++] = {item_index, 0};
    related_items[merged_count - 1].strength += std::bit_cast<float>(static_cast<uint32_t>(key));
  }
  related_items.resize(merged_count);
}

std::vector<RelatedItem> CooccurrenceModel::LookUpRelatedItems(History history) const {
  std::vector<RelatedItem> result;
  if (related_items.size() == 0) return result;
  history = GetRecentEvents(history, kMaxCooccurrenceEvents);
  const float normalization = ComputeLengthNormalization(history.size());
  size_t entry_count = 0;
  for (const Event& event : history) {
    const std::span<const RelatedItem> row = related_items[event.item_index.value()];
    __builtin_prefetch(row.data());
    entry_count += row.size();
  }
  result.reserve(entry_count);
  for (const Event& event : history) {
    if (!event.is_positive()) continue;
    for (const RelatedItem& item : related_items[event.item_index.value()]) {
      result.push_back({item.item_index, normalization * event.weight * item.strength});
    }
  }
  MergeRelatedItems(result);
  return result;
}

std::vector<RelatedItem> CooccurrenceModel::ComputeScoreOffsets(History history) const {
  std::vector<RelatedItem> score_offsets = LookUpRelatedItems(history);
  for (RelatedItem& item : score_offsets) {
    item.strength = ComputeTerms(item.strength, history.size()).dot(weights.head<3>());
  }
  return score_offsets;
}

float CooccurrenceModel::ComputeEventScoreOffset(const Event& event, DomainItemIndex item_index,
                                                 size_t history_length) const {
  if (related_items.size() == 0) return 0;
  const std::span<const RelatedItem> row = related_items[event.item_index.value()];
  const auto item = std::ranges::find(row, item_index, &RelatedItem::item_index);
  if (item == row.end()) return 0;
  const float strength = ComputeLengthNormalization(history_length) * event.weight * item->strength;
  return ComputeTerms(strength, history_length).dot(weights.head<3>());
}

CooccurrenceModel::Terms CooccurrenceModel::ComputeTerms(float strength, size_t history_length) {
  const float log_scaled_strength = std::log(1 + strength / kCooccurrenceStrengthScale);
  const float log_length =
      std::log(static_cast<float>(std::min(history_length, kMaxCooccurrenceEvents)));
  return {log_scaled_strength, std::log(1 + strength),
          log_scaled_strength * (log_length - kLogLengthCenter) / kLogLengthScale};
}

}  // namespace bridgerec
