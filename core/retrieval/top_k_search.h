#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "core/dataset/item_index.h"
#include "core/retrieval/hit.h"
#include "core/retrieval/item_mask.h"
#include "core/retrieval/scan_kernel.h"

namespace bridgerec {

class QuantizedIndex;

// An exact top-k search: its result equals that of sorting every QuantizedIndex::Score by
// RanksBefore. It scores only the items whose upper bound reaches the k-th best score so far. Not
// thread-safe.
class TopKSearch {
 public:
  // Prepares a search for the best `count` items of `item_mask` that rank after `cursor`. `index`
  // and the values of `query` must outlive it. item_mask.size() must be at least index.size().
  TopKSearch(const QuantizedIndex& index, std::span<const float> query, size_t count,
             ItemMask item_mask, std::optional<Hit> cursor = std::nullopt);
  TopKSearch(TopKSearch&&) = default;
  TopKSearch& operator=(TopKSearch&&) = default;

  // The constructor's mask, without the items given to AddScoreOffset.
  const ItemMask& item_mask() const { return item_mask_; }

  // Adds `hit` as a candidate, whatever the mask. Callers use it for items outside the index.
  void Push(const Hit& hit);

  // Adds `score_offset` to the score of `item_index`, which must be in the index. Calls must be in
  // ascending order of item, and before any scanning.
  void AddScoreOffset(DomainItemIndex item_index, float score_offset);

  // Scans for all `searches` in lockstep, so that each chunk of an index is loaded from memory
  // once.
  static void ScanBatch(std::span<TopKSearch* const> searches);

  // Scans the remaining items and returns at most `count` hits, ordered by RanksBefore.
  std::vector<Hit> Finish() &&;

 private:
  struct OffsetItem {
    float score_offset = 0;
    DomainItemIndex item_index;
  };

  // Scans the next chunk of blocks. Returns false if none remained.
  bool ScanChunk();
  // Scores the offset items of the blocks that have been scanned.
  void PushOffsetItems();

  const QuantizedIndex* index_;
  std::span<const float> query_;
  size_t count_;
  ItemMask item_mask_;
  std::optional<Hit> cursor_;
  std::vector<int32_t> query_codes_;
  ScanInput scan_input_;
  std::vector<OffsetItem> offset_items_;
  size_t next_offset_index_ = 0;
  size_t next_block_index_ = 0;
  std::vector<Hit> heap_;  // The best hits so far, with the worst at the front.
  float threshold_ = -std::numeric_limits<float>::infinity();
};

}  // namespace bridgerec
