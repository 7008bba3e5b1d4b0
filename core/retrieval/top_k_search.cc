#include "core/retrieval/top_k_search.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "core/retrieval/quantized_index.h"

namespace bridgerec {
namespace {

// The codes and norms of one chunk fit in an L2 cache.
constexpr size_t kBlocksPerChunk = 32;

constexpr auto kRankOrder = [](const Hit& a, const Hit& b) { return RanksBefore(a, b); };

}  // namespace

TopKSearch::TopKSearch(const QuantizedIndex& index, std::span<const float> query, size_t count,
                       ItemMask item_mask, std::optional<Hit> cursor)
    : index_(&index),
      query_(query),
      count_(count),
      item_mask_(std::move(item_mask)),
      cursor_(cursor),
      scan_input_(index.PrepareScan(query, query_codes_)) {
  scan_input_.item_masks = item_mask_.blocks();
  heap_.reserve(std::min(count, item_mask_.size()) + 1);
  if (count == 0) threshold_ = std::numeric_limits<float>::infinity();
}

void TopKSearch::Push(const Hit& hit) {
  if (hit.score < threshold_ || (cursor_ && !RanksBefore(*cursor_, hit))) return;
  heap_.push_back(hit);
  std::ranges::push_heap(heap_, kRankOrder);
  if (heap_.size() > count_) {
    std::ranges::pop_heap(heap_, kRankOrder);
    heap_.pop_back();
  }
  if (heap_.size() == count_) threshold_ = heap_.front().score;
}

void TopKSearch::AddScoreOffset(DomainItemIndex item_index, float score_offset) {
  if (!item_mask_.Contains(item_index)) return;
  item_mask_.Exclude(item_index);
  offset_items_.push_back({score_offset, item_index});
}

bool TopKSearch::ScanChunk() {
  const size_t end_block =
      std::min(next_block_index_ + kBlocksPerChunk, CountBlocks(index_->size()));
  if (next_block_index_ == end_block) return false;
  for (Candidates candidates =
           FindCandidates(scan_input_, next_block_index_, end_block, threshold_);
       candidates.item_mask != 0;
       candidates =
           FindCandidates(scan_input_, candidates.block_index + 1, end_block, threshold_)) {
    // Integers, because an array of DomainItemIndex would be zero-filled for every block.
    std::array<uint32_t, kItemsPerBlock> rows;
    size_t row_count = 0;
    for (BlockMask remaining = candidates.item_mask; remaining != 0; remaining &= remaining - 1) {
      const auto row = static_cast<uint32_t>(candidates.block_index * kItemsPerBlock +
                                             std::countr_zero(remaining));
      if (row >= index_->size()) break;
      index_->Prefetch(DomainItemIndex(row));
      rows[row_count++] = row;
    }
    for (const uint32_t row : std::span(rows).first(row_count)) {
      const DomainItemIndex item_index(row);
      Push({index_->Score(query_, item_index), item_index});
    }
  }
  next_block_index_ = end_block;
  PushOffsetItems();
  return true;
}

void TopKSearch::PushOffsetItems() {
  // Compacts the items that pass their block's bound into [first, end) while it prefetches them.
  const size_t first = next_offset_index_;
  size_t end = first;
  for (; next_offset_index_ < offset_items_.size(); ++next_offset_index_) {
    const OffsetItem item = offset_items_[next_offset_index_];
    const size_t block_index = item.item_index.value() / kItemsPerBlock;
    if (block_index >= next_block_index_) break;
    const BlockBound& bound = scan_input_.block_bounds[block_index];
    if (bound.ComputeScoreBound(scan_input_.query_norm) + item.score_offset < threshold_) continue;
    index_->Prefetch(item.item_index);
    offset_items_[end++] = item;
  }
  for (const OffsetItem& item : std::span(offset_items_).subspan(first, end - first)) {
    Push({index_->Score(query_, item.item_index) + item.score_offset, item.item_index});
  }
}

void TopKSearch::ScanBatch(std::span<TopKSearch* const> searches) {
  for (bool has_more = true; std::exchange(has_more, false);) {
    for (TopKSearch* search : searches) has_more |= search->ScanChunk();
  }
}

std::vector<Hit> TopKSearch::Finish() && {
  while (ScanChunk()) {
  }
  std::ranges::sort_heap(heap_, kRankOrder);
  return std::move(heap_);
}

}  // namespace bridgerec
