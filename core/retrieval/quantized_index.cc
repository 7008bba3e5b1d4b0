#include "core/retrieval/quantized_index.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/base/status.h"
#include "core/math/dot.h"
#include "core/retrieval/quantize.h"

namespace bridgerec {

absl::StatusOr<QuantizedIndex> QuantizedIndex::Build(Matrix vectors, Vector priors) {
  if (vectors.rows() != priors.size() || vectors.cols() > kMaxWidth) {
    return InvalidArgumentError(
        "vectors.rows() ({}) must equal priors.size() ({}), and vectors.cols() ({}) must be at "
        "most {}",
        vectors.rows(), priors.size(), vectors.cols(), kMaxWidth);
  }
  if (!(vectors.array().abs() <= kMaxMagnitude).all() ||
      !(priors.array().abs() <= kMaxMagnitude).all()) {
    return InvalidArgumentError(
        "an item vector or prior has a value that is not finite or exceeds {} in magnitude",
        kMaxMagnitude);
  }
  QuantizedIndex index;
  index.vectors_ = std::move(vectors);
  index.priors_ = std::move(priors);
  const auto stage_offsets = ComputeStageOffsets(index.vectors_.cols());
  const size_t block_count = CountBlocks(index.size());
  const size_t padded_item_count = block_count * kItemsPerBlock;
  for (size_t stage = 0; stage < kScanStageCount; ++stage) {
    const size_t group_count = stage_offsets[stage + 1] - stage_offsets[stage];
    index.item_codes_[stage].resize(padded_item_count * group_count);
  }
  for (std::vector<float>& norms : index.remaining_norms_) norms.resize(padded_item_count);
  index.block_bounds_.assign(block_count, {std::numeric_limits<float>::lowest(), 0});
  index.scales_.resize(padded_item_count);
  index.prior_upper_bounds_.resize(padded_item_count);
  for (const DomainItemIndex item_index : DomainItemIndex::Range(index.size()))
    index.EncodeItem(item_index);
  return index;
}

void QuantizedIndex::EncodeItem(DomainItemIndex item_index) {
  const uint32_t row_index = item_index.value();
  const size_t block_index = row_index / kItemsPerBlock;
  const auto stage_offsets = ComputeStageOffsets(vectors_.cols());
  std::array<uint32_t*, kScanStageCount> block_codes = {};
  for (size_t stage = 0; stage < kScanStageCount; ++stage) {
    const size_t group_count = stage_offsets[stage + 1] - stage_offsets[stage];
    block_codes[stage] = item_codes_[stage].data() + block_index * group_count * kItemsPerBlock;
  }
  const auto row = vectors_.row(row_index);
  const Quantization quantization = QuantizeVector(
      AsSpan(row), kMaxItemCode, [&](size_t stage, size_t group, size_t shift, int code) {
        block_codes[stage][group * kItemsPerBlock + row_index % kItemsPerBlock] |=
            static_cast<uint32_t>(code + kItemCodeZeroPoint) << shift;
      });
  for (size_t stage = 0; stage < remaining_norms_.size(); ++stage) {
    remaining_norms_[stage][row_index] = quantization.remaining_norms[stage];
  }
  const double prior = priors_[row_index];
  scales_[row_index] = quantization.scale;
  prior_upper_bounds_[row_index] = static_cast<float>(prior + std::abs(prior) * kRoundingMargin +
                                                      std::numeric_limits<float>::min());
  BlockBound& bound = block_bounds_[block_index];
  bound = {std::max(bound.prior_upper_bound, prior_upper_bounds_[row_index]),
           std::max(bound.norm_upper_bound, quantization.norm_upper_bound)};
  max_code_norm_ = std::max(max_code_norm_, quantization.code_norm);
  max_error_norm_ = std::max(max_error_norm_, quantization.error_norm);
}

float QuantizedIndex::Score(std::span<const float> query, DomainItemIndex item_index) const {
  return priors_[item_index.value()] +
         Dot(query, vectors_.data() + item_index.value() * query.size());
}

ScanInput QuantizedIndex::PrepareScan(std::span<const float> query,
                                      std::vector<int32_t>& query_codes) const {
  const auto stage_offsets = ComputeStageOffsets(vectors_.cols());
  query_codes.assign(stage_offsets.back(), 0);
  ScanInput input{.block_bounds = block_bounds_.data(),
                  .scales = scales_.data(),
                  .prior_upper_bounds = prior_upper_bounds_.data()};
  const Quantization quantization =
      QuantizeVector(query, kMaxQueryCode, [&](size_t stage, size_t group, size_t shift, int code) {
        query_codes[stage_offsets[stage] + group] |= static_cast<uint8_t>(code) << shift;
        input.stages[stage].zero_point_offset -= kItemCodeZeroPoint * code;
      });
  for (size_t stage = 0; stage < kScanStageCount; ++stage) {
    // The last stage has a query_remaining_norm of 0, so it may use any array of remaining norms.
    input.stages[stage] = {
        .group_count = stage_offsets[stage + 1] - stage_offsets[stage],
        .item_codes = item_codes_[stage].data(),
        .remaining_norms = remaining_norms_[std::min(stage, kScanStageCount - 2)].data(),
        .query_codes = query_codes.data() + stage_offsets[stage],
        .zero_point_offset = input.stages[stage].zero_point_offset,
        .query_remaining_norm = quantization.remaining_norms[stage] * quantization.scale};
  }
  // With q = Q + e and v = V + r in units of their scales, q.v - Q.V = q.r + e.V, and
  // Cauchy-Schwarz bounds each term.
  const double norm = quantization.code_norm + quantization.error_norm;
  const double error_bound = norm * max_error_norm_ + quantization.error_norm * max_code_norm_ +
                             kRoundingMargin * norm * (max_code_norm_ + max_error_norm_);
  input.query_norm = quantization.norm_upper_bound;
  input.query_scale = quantization.scale;
  input.error_bound = static_cast<float>(error_bound * quantization.scale);
  return input;
}

}  // namespace bridgerec
