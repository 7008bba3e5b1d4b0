#include "core/model/supplementing.h"

#include <algorithm>

namespace bridgerec {

std::vector<ItemIndex> SupplementHistory(History history, std::span<const uint32_t> neighbors,
                                         const Ragged<Event>& histories, size_t max_item_count,
                                         const std::vector<bool>& neighbor_item_mask,
                                         size_t max_items_per_neighbor) {
  std::vector<ItemIndex> items;
  items.reserve(max_item_count);
  for (const Event& event : GetRecentEvents(history, max_item_count)) {
    if (event.is_positive()) items.push_back(event.item_index);
  }
  if (history.size() >= max_item_count) return items;
  for (const uint32_t user_index : neighbors) {
    const History neighbor_history = histories[user_index];
    const size_t limit = std::min(items.size() + max_items_per_neighbor, max_item_count);
    for (auto event = neighbor_history.rbegin();
         event != neighbor_history.rend() && items.size() < limit; ++event) {
      if (!event->is_positive()) continue;
      if (!neighbor_item_mask.empty() && !neighbor_item_mask[event->item_index.value()]) continue;
      if (!std::ranges::contains(items, event->item_index) &&
          !std::ranges::contains(history, event->item_index, &Event::item_index))
        items.push_back(event->item_index);
    }
  }
  return items;
}

}  // namespace bridgerec
