#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace bridgerec {

// Items are scanned in blocks. A BlockMask has one bit for each item of a block.
using BlockMask = uint64_t;
inline constexpr size_t kItemsPerBlock = 64;
// Dimensions are packed in groups of four 8-bit codes, so that an item fills one 32-bit SIMD lane.
inline constexpr size_t kDimensionsPerGroup = 4;
inline constexpr size_t kScanStageCount = 3;
// Item codes are stored as 1 to 255 around kItemCodeZeroPoint. Query codes are limited to 63, so
// that two products fit the 16 bits in which SSSE3 and AVX2 add them.
inline constexpr int kItemCodeZeroPoint = 128;
inline constexpr int kMaxItemCode = 127;
inline constexpr int kMaxQueryCode = 63;

// Returns the number of blocks that hold `item_count` items.
inline size_t CountBlocks(size_t item_count) {
  return (item_count + kItemsPerBlock - 1) / kItemsPerBlock;
}

// Upper bounds of the priors and of the vector norms in one block.
struct BlockBound {
  float prior_upper_bound = 0;
  float norm_upper_bound = 0;

  // Returns an upper bound of the block's scores for a query whose norm is at most `query_norm`.
  float ComputeScoreBound(float query_norm) const {
    return prior_upper_bound + norm_upper_bound * query_norm;
  }
};

// One range of dimensions, for every item and for the query. It owns none of the arrays.
struct ScanStage {
  size_t group_count = 0;
  const uint32_t* item_codes = nullptr;    // [block][group][item]
  const float* remaining_norms = nullptr;  // [block][item]: of the codes of the later stages.
  const int32_t* query_codes = nullptr;    // [group]: four signed bytes each.
  int32_t zero_point_offset = 0;           // Cancels kItemCodeZeroPoint.
  float query_remaining_norm = 0;          // Of the query's later codes, times query_scale.
};

// The arguments of a scan. It owns none of the arrays. An item's score is at most
//   prior_upper_bound + scale * (query_scale * (item codes . query codes) + error_bound).
// A block is tested first by its BlockBound and then after each stage, with the product of the
// later stages bounded by the product of their norms. Most codes are therefore never loaded.
struct ScanInput {
  std::array<ScanStage, kScanStageCount> stages;
  const BlockBound* block_bounds = nullptr;   // [block]
  const BlockMask* item_masks = nullptr;      // [block]: the items that may be returned.
  const float* scales = nullptr;              // [block][item]
  const float* prior_upper_bounds = nullptr;  // [block][item]
  float query_norm = 0;
  float query_scale = 0;
  float error_bound = 0;  // Covers quantization and float rounding.
};

// The items of one block that need an exact score.
struct Candidates {
  size_t block_index = 0;
  BlockMask item_mask = 0;
};

// Returns the first block in [first_block, end_block) that has items in input.item_masks whose
// upper bound is at least `threshold`, or an item_mask of 0 if there is none. Uses the best
// instruction set of the processor. Thread-safe.
Candidates FindCandidates(const ScanInput& input, size_t first_block, size_t end_block,
                          float threshold);

// Returns Highway's ids of the instruction sets that the scan can use on this processor, best
// first.
std::vector<int64_t> ListScanTargets();

}  // namespace bridgerec
