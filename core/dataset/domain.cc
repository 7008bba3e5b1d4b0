#include "core/dataset/domain.h"

#include <utility>

namespace bridgerec {

ItemIndexMap::ItemIndexMap(std::vector<ItemIndex> item_indexes)
    : item_indexes_(std::move(item_indexes)) {
  if (item_indexes_.empty()) return;
  const auto [lowest, highest] = std::ranges::minmax(item_indexes_);
  min_item_index_ = lowest.value();
  inverse_.assign(highest.value() - min_item_index_ + 1, kInvalidIndex);
  for (uint32_t i = 0; i < item_indexes_.size(); ++i)
    inverse_[item_indexes_[i].value() - min_item_index_] = i;
}

}  // namespace bridgerec
