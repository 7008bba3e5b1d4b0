#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/id_dictionary.h"
#include "core/dataset/item_index.h"

namespace bridgerec {

// The lowest and highest rating of a domain.
struct RatingScale {
  float low = 0;
  float high = 1;

  // Returns true if `rating` is in [low, high].
  bool Contains(float rating) const { return rating >= low && rating <= high; }
  // Maps `rating` linearly to [0, 1]. Returns 1 if the scale has a single value.
  float ToUnit(float rating) const { return high > low ? (rating - low) / (high - low) : 1; }
  // Inverts ToUnit, and clamps the result to the scale.
  float FromUnit(float unit) const { return std::clamp(low + unit * (high - low), low, high); }
};

// The one-to-one mapping between a domain's DomainItemIndex values and their ItemIndex values.
// Immutable, so thread-safe.
class ItemIndexMap {
 public:
  ItemIndexMap() = default;
  // Maps DomainItemIndex(i) to item_indexes[i]. The elements must be distinct.
  explicit ItemIndexMap(std::vector<ItemIndex> item_indexes);

  // Returns the index of `item_index` in the domain, or nullopt if it is not in the domain.
  std::optional<DomainItemIndex> Find(ItemIndex item_index) const {
    const uint32_t offset = item_index.value() - min_item_index_;
    if (offset >= inverse_.size() || inverse_[offset] == kInvalidIndex) return std::nullopt;
    return DomainItemIndex(inverse_[offset]);
  }

  // By DomainItemIndex.
  const std::vector<ItemIndex>& item_indexes() const { return item_indexes_; }
  // One more than the highest ItemIndex, or 0 without items.
  size_t item_index_limit() const { return min_item_index_ + inverse_.size(); }

 private:
  std::vector<ItemIndex> item_indexes_;
  uint32_t min_item_index_ = 0;
  std::vector<uint32_t> inverse_;  // By ItemIndex, from min_item_index_.
};

// A department of the retailer, with its items in descending order of sales. An item may be in
// several domains, which then share one rating scale. Const methods are thread-safe.
struct Domain {
  std::string name;
  IdDictionary item_ids;  // By DomainItemIndex.
  ItemIndexMap index_map;
  std::optional<RatingScale> scale;  // nullopt without ratings.

  // Returns the number of items.
  size_t size() const { return item_ids.size(); }

  // Returns a view of every DomainItemIndex, ascending.
  auto indexes() const { return DomainItemIndex::Range(size()); }

  // Returns the dataset-wide index of `index`, which must be less than size().
  ItemIndex ToItemIndex(DomainItemIndex index) const {
    return index_map.item_indexes()[index.value()];
  }

  // Returns this domain's index of `item_index`, or nullopt if the item is not in the domain.
  std::optional<DomainItemIndex> ToDomainItemIndex(ItemIndex item_index) const {
    return index_map.Find(item_index);
  }

  // Returns true if the item `item_index` is in this domain.
  bool Contains(ItemIndex item_index) const { return index_map.Find(item_index).has_value(); }

  // Returns the index of the item `id`, or nullopt if it is not in this domain.
  std::optional<DomainItemIndex> FindItem(std::string_view id) const {
    const std::optional<uint32_t> index = item_ids.Find(id);
    return index ? std::optional(DomainItemIndex(*index)) : std::nullopt;
  }

  // Returns the id of an item, which must be in this domain. The domain owns the result.
  std::string_view GetItemId(DomainItemIndex index) const { return item_ids[index.value()]; }
  std::string_view GetItemId(ItemIndex item_index) const {
    return GetItemId(*ToDomainItemIndex(item_index));
  }
};

}  // namespace bridgerec
