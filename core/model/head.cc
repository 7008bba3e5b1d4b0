#include "core/model/head.h"

#include <algorithm>
#include <iterator>

#include "core/dataset/dataset.h"

namespace bridgerec {

std::vector<bool> BuildInputItemMask(const Dataset& dataset, uint32_t target_domain_index,
                                     std::vector<uint32_t> source_domain_indexes) {
  source_domain_indexes.push_back(target_domain_index);
  return dataset.BuildItemMask(source_domain_indexes);
}

bool AreAllEventsInMask(const Head& head, History history) {
  return std::ranges::all_of(
      history, [&](const Event& event) { return head.input_item_mask[event.item_index.value()]; });
}

std::vector<Event> FilterInputEvents(const Head& head, History history) {
  std::vector<Event> input_events;
  std::ranges::copy_if(history, std::back_inserter(input_events), [&](const Event& event) {
    return head.input_item_mask[event.item_index.value()];
  });
  return input_events;
}

}  // namespace bridgerec
