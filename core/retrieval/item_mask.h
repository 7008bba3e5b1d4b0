#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/dataset/item_index.h"
#include "core/retrieval/scan_kernel.h"

namespace bridgerec {

// The set of items that a search may return, as one bit for each in the layout of the scan. An
// `item_index` must be less than size(), and an `other` mask must have the same size. Const methods
// are thread-safe.
class ItemMask {
 public:
  // Creates a mask of `item_count` items that contains all of them if `include_all`, and else none.
  explicit ItemMask(size_t item_count = 0, bool include_all = true)
      : size_(item_count), blocks_(CountBlocks(item_count), include_all ? ~BlockMask{0} : 0) {
    if (include_all && item_count % kItemsPerBlock != 0) blocks_.back() = GetBit(item_count) - 1;
  }

  // Adds `item_index` to the set.
  void Include(DomainItemIndex item_index) {
    blocks_[item_index.value() / kItemsPerBlock] |= GetBit(item_index.value());
  }
  // Removes `item_index` from the set.
  void Exclude(DomainItemIndex item_index) {
    blocks_[item_index.value() / kItemsPerBlock] &= ~GetBit(item_index.value());
  }
  // Returns true if `item_index` is in the set.
  bool Contains(DomainItemIndex item_index) const {
    return (blocks_[item_index.value() / kItemsPerBlock] & GetBit(item_index.value())) != 0;
  }

  // Adds the items of `other`.
  void Include(const ItemMask& other) {
    std::ranges::transform(blocks_, other.blocks_, blocks_.begin(), std::bit_or());
  }
  // Removes the items of `other`.
  void Exclude(const ItemMask& other) {
    std::ranges::transform(blocks_, other.blocks_, blocks_.begin(),
                           [](BlockMask block, BlockMask excluded) { return block & ~excluded; });
  }
  // Removes the items that are not in `other`.
  void IntersectWith(const ItemMask& other) {
    std::ranges::transform(blocks_, other.blocks_, blocks_.begin(), std::bit_and());
  }

  // Returns the lowest item in the set that is at least `first`, or nullopt if there is none.
  // `first` may be size() or more.
  std::optional<DomainItemIndex> FindNextItem(DomainItemIndex first) const {
    for (uint32_t index = first.value(); index < size_;
         index += kItemsPerBlock - index % kItemsPerBlock) {
      const BlockMask remaining = blocks_[index / kItemsPerBlock] >> index % kItemsPerBlock;
      if (remaining != 0) return DomainItemIndex(index + std::countr_zero(remaining));
    }
    return std::nullopt;
  }

  // The number of items, included or not.
  size_t size() const { return size_; }
  // CountBlocks(size()) masks. The pointer stays valid when this object is moved.
  const BlockMask* blocks() const { return blocks_.data(); }

 private:
  static BlockMask GetBit(size_t index) { return BlockMask{1} << index % kItemsPerBlock; }

  size_t size_;
  std::vector<BlockMask> blocks_;
};

}  // namespace bridgerec
