#include "core/math/sum_rows.h"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/math/sum_rows.cc"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bridgerec::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, kBf16Lanes>;
using Bf16Tag = hn::Rebind<hwy::bfloat16_t, FloatTag>;

void ConvertToBf16(std::span<const float> values, Eigen::bfloat16* out) {
  for (size_t i = 0; i < values.size(); i += hn::Lanes(FloatTag())) {
    hn::StoreU(hn::DemoteTo(Bf16Tag(), hn::LoadU(FloatTag(), &values[i])), Bf16Tag(),
               reinterpret_cast<hwy::bfloat16_t*>(out + i));
  }
}

// Adds row_scale * sparse.row(row) * table to `sum`, four nonzeros at a time, which share each load
// and store of `sum`.
void AccumulateRow(const SparseMatrix& sparse, size_t row, float row_scale,
                   const Eigen::bfloat16* table, std::span<float> sum) {
  constexpr size_t kPrefetchDistance = 16;
  constexpr size_t kValuesPerCacheLine = 32;
  const FloatTag float_tag;
  const std::span<const uint32_t> columns = sparse.columns.values;
  const size_t end = sparse.columns.offsets[row + 1];
  for (size_t first = sparse.columns.offsets[row]; first < end; first += 4) {
    std::array<const hwy::bfloat16_t*, 4> values = {};
    std::array<float, 4> factors = {};
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; ++i) {
      const size_t entry = std::min(first + i, end - 1);
      const Eigen::bfloat16* prefetched_row =
          table + columns[std::min(entry + kPrefetchDistance, columns.size() - 1)] * sum.size();
      for (size_t dim = 0; dim < sum.size(); dim += kValuesPerCacheLine)
        hwy::Prefetch(prefetched_row + dim);
      values[i] = reinterpret_cast<const hwy::bfloat16_t*>(table + columns[entry] * sum.size());
      factors[i] = static_cast<float>(first + i < end) * row_scale *
                   (sparse.values.empty() ? 1 : sparse.values[entry]);
    }
    for (size_t dim = 0; dim < sum.size(); dim += hn::Lanes(float_tag)) {
      auto accumulator = hn::LoadU(float_tag, &sum[dim]);
#pragma GCC unroll 4
      for (size_t i = 0; i < 4; ++i) {
        accumulator = hn::MulAdd(hn::PromoteTo(float_tag, hn::LoadU(Bf16Tag(), values[i] + dim)),
                                 hn::Set(float_tag, factors[i]), accumulator);
      }
      hn::StoreU(accumulator, float_tag, &sum[dim]);
    }
  }
}

}  // namespace bridgerec::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bridgerec {

HWY_EXPORT(ConvertToBf16);
HWY_EXPORT(AccumulateRow);

void StoreRows(const Matrix& block, Index first_row, Bf16Matrix& table) {
  HWY_DYNAMIC_DISPATCH(ConvertToBf16)(AsSpan(block), table.row(first_row).data());
}

Matrix SumRows(const SparseMatrix& sparse, size_t first_row, std::span<const float> row_scales,
               const Bf16Matrix& table) {
  Matrix sums = Matrix::Zero(std::ssize(row_scales), table.cols());
  for (Index row = 0; row < sums.rows(); ++row) {
    auto sum = sums.row(row);
    HWY_DYNAMIC_DISPATCH(AccumulateRow)(sparse, first_row + row, row_scales[row], table.data(),
                                        AsSpan(sum));
  }
  return sums;
}

}  // namespace bridgerec
#endif
