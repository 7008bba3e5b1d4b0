#include "core/retrieval/scan_kernel.h"

#include <array>

// Highway compiles this file once for each instruction set. The one with VNNI is opt-in.
#define HWY_WANT_AVX3_DL
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/retrieval/scan_kernel.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bridgerec::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using IntTag = hn::CappedTag<int32_t, kItemsPerBlock / 4>;
using IntVector = hn::Vec<IntTag>;
using FloatTag = hn::RebindToFloat<IntTag>;

// Returns `sum` plus, in each lane, the products of that lane's four unsigned bytes of `item_codes`
// with the four signed bytes of `query`. Highway 1.0 has no such operation, so x86 uses intrinsics.
HWY_INLINE IntVector AddProducts(IntVector sum, const uint32_t* item_codes, int32_t query) {
  const IntTag int_tag;
  const IntVector codes =
      hn::BitCast(int_tag, hn::LoadU(hn::RebindToUnsigned<IntTag>(), item_codes));
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL
  // Highway 1.0 checks the processor for AVX-512 VNNI but does not enable its intrinsics.
  asm("vpdpbusd %2, %1, %0" : "+v"(sum.raw) : "v"(codes.raw), "v"(_mm512_set1_epi32(query)));
  return sum;
#elif HWY_ARCH_X86 && HWY_TARGET == HWY_AVX3
  const auto pairs = _mm512_maddubs_epi16(codes.raw, _mm512_set1_epi32(query));
  return hn::Add(sum, IntVector{_mm512_madd_epi16(pairs, _mm512_set1_epi16(1))});
#elif HWY_ARCH_X86 && HWY_TARGET == HWY_AVX2
  const auto pairs = _mm256_maddubs_epi16(codes.raw, _mm256_set1_epi32(query));
  return hn::Add(sum, IntVector{_mm256_madd_epi16(pairs, _mm256_set1_epi16(1))});
#elif HWY_ARCH_X86 && (HWY_TARGET == HWY_SSE4 || HWY_TARGET == HWY_SSSE3)
  const auto pairs = _mm_maddubs_epi16(codes.raw, _mm_set1_epi32(query));
  return hn::Add(sum, IntVector{_mm_madd_epi16(pairs, _mm_set1_epi16(1))});
#else
  for (int shift = 0; shift < 32; shift += 8) {
    const IntVector code = hn::And(hn::ShiftRightSame(codes, shift), hn::Set(int_tag, 0xFF));
    sum = hn::Add(sum, hn::Mul(code, hn::Set(int_tag, static_cast<int8_t>(query >> shift))));
  }
  return sum;
#endif
}

// Returns the score upper bounds of one vector of items that starts at `first_item`, given the
// `sum` of their code products up to the end of `stage`.
HWY_INLINE hn::Vec<FloatTag> ComputeUpperBounds(const ScanInput& input, const ScanStage& stage,
                                                size_t first_item, IntVector sum) {
  const FloatTag float_tag;
  const auto remainder_bound = hn::MulAdd(hn::LoadU(float_tag, stage.remaining_norms + first_item),
                                          hn::Set(float_tag, stage.query_remaining_norm),
                                          hn::Set(float_tag, input.error_bound));
  const auto product_bound = hn::MulAdd(hn::ConvertTo(float_tag, sum),
                                        hn::Set(float_tag, input.query_scale), remainder_bound);
  return hn::MulAdd(product_bound, hn::LoadU(float_tag, input.scales + first_item),
                    hn::LoadU(float_tag, input.prior_upper_bounds + first_item));
}

// Returns `mask` with one bit for each of its at most 16 lanes.
HWY_INLINE BlockMask ToBlockMask(hn::Mask<FloatTag> mask) {
  std::array<uint8_t, 8> bytes = {};
  hn::StoreMaskBits(FloatTag(), mask, bytes.data());
  return bytes[0] | BlockMask{bytes[1]} << 8;
}

// Returns those of `candidates` whose upper bound reaches `threshold`, among four vectors of items
// that start at `offset` in the block; bit 0 is that item. The four share each load of the query.
HWY_INLINE BlockMask ScanVectors(const ScanInput& input, size_t block_index, size_t offset,
                                 BlockMask candidates, float threshold) {
  const size_t lane_count = hn::Lanes(IntTag());
  const size_t first_item = block_index * kItemsPerBlock + offset;
  const auto thresholds = hn::Set(FloatTag(), threshold);
  IntVector sum0 = hn::Zero(IntTag());
  IntVector sum1 = sum0;
  IntVector sum2 = sum0;
  IntVector sum3 = sum0;
#pragma GCC unroll 3
  for (const ScanStage& stage : input.stages) {
    const IntVector zero_point_offset = hn::Set(IntTag(), stage.zero_point_offset);
    sum0 = hn::Add(sum0, zero_point_offset);
    sum1 = hn::Add(sum1, zero_point_offset);
    sum2 = hn::Add(sum2, zero_point_offset);
    sum3 = hn::Add(sum3, zero_point_offset);
    const uint32_t* codes =
        stage.item_codes + block_index * stage.group_count * kItemsPerBlock + offset;
    for (size_t group = 0; group < stage.group_count; ++group, codes += kItemsPerBlock) {
      sum0 = AddProducts(sum0, codes, stage.query_codes[group]);
      sum1 = AddProducts(sum1, codes + lane_count, stage.query_codes[group]);
      sum2 = AddProducts(sum2, codes + 2 * lane_count, stage.query_codes[group]);
      sum3 = AddProducts(sum3, codes + 3 * lane_count, stage.query_codes[group]);
    }
    const auto mask0 = hn::Ge(ComputeUpperBounds(input, stage, first_item, sum0), thresholds);
    const auto mask1 =
        hn::Ge(ComputeUpperBounds(input, stage, first_item + lane_count, sum1), thresholds);
    const auto mask2 =
        hn::Ge(ComputeUpperBounds(input, stage, first_item + 2 * lane_count, sum2), thresholds);
    const auto mask3 =
        hn::Ge(ComputeUpperBounds(input, stage, first_item + 3 * lane_count, sum3), thresholds);
    if (hn::AllFalse(FloatTag(), hn::Or(hn::Or(mask0, mask1), hn::Or(mask2, mask3)))) return 0;
    candidates &= ToBlockMask(mask0) | ToBlockMask(mask1) << lane_count |
                  ToBlockMask(mask2) << 2 * lane_count | ToBlockMask(mask3) << 3 * lane_count;
    if (candidates == 0) break;
  }
  return candidates;
}

// Implements FindCandidates for one instruction set.
Candidates ScanBlocks(const ScanInput& input, size_t first_block, size_t end_block,
                      float threshold) {
  for (size_t block_index = first_block; block_index < end_block; ++block_index) {
    if (input.block_bounds[block_index].ComputeScoreBound(input.query_norm) < threshold ||
        input.item_masks[block_index] == 0)
      continue;
    BlockMask item_mask = 0;
    for (size_t offset = 0; offset < kItemsPerBlock; offset += 4 * hn::Lanes(IntTag())) {
      item_mask |= ScanVectors(input, block_index, offset, input.item_masks[block_index] >> offset,
                               threshold)
                   << offset;
    }
    if (item_mask != 0) return {block_index, item_mask};
  }
  return {};
}

}  // namespace bridgerec::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bridgerec {

HWY_EXPORT(ScanBlocks);

Candidates FindCandidates(const ScanInput& input, size_t first_block, size_t end_block,
                          float threshold) {
  return HWY_DYNAMIC_DISPATCH(ScanBlocks)(input, first_block, end_block, threshold);
}

std::vector<int64_t> ListScanTargets() { return hwy::SupportedAndGeneratedTargets(); }

}  // namespace bridgerec
#endif
