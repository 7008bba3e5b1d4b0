#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>

#include "core/retrieval/scan_kernel.h"

namespace bridgerec {

// The relative margin for float rounding: a sum of 1,024 products loses less than 2^-16, and the
// few operations of a bound lose far less.
inline constexpr double kRoundingMargin = 1e-4;
// The minimum of scales and norms, so that the product of two is still a normal float.
inline constexpr float kMinScale = 1e-18F;

// Describes the decomposition values = scale * (codes + errors), with integer codes.
struct Quantization {
  float scale = 0;
  float norm_upper_bound = 0;  // Of the values.
  double code_norm = 0;
  double error_norm = 0;
  std::array<float, kScanStageCount> remaining_norms = {};  // Of the codes after each stage.
};

// Returns the index of the first group of each stage for vectors of `width` dimensions, followed by
// the number of groups.
inline std::array<size_t, kScanStageCount + 1> ComputeStageOffsets(size_t width) {
  const size_t group_count = (width + kDimensionsPerGroup - 1) / kDimensionsPerGroup;
  return {0, (group_count + 3) / 4, (group_count + 1) / 2, group_count};
}

// Rounds `values` to codes in [-max_code, max_code] and returns their scale and norms. Calls
// store_code(stage, group within the stage, bit shift within the group, code) for each value.
template <typename StoreCode>
Quantization QuantizeVector(std::span<const float> values, int max_code,
                            const StoreCode& store_code) {
  float max_magnitude = 0;
  for (const float value : values) max_magnitude = std::max(max_magnitude, std::abs(value));
  Quantization result{.scale = std::max(max_magnitude / static_cast<float>(max_code), kMinScale)};
  const double inverse_scale = 1.0 / result.scale;
  const auto stage_offsets = ComputeStageOffsets(values.size());
  int squared_code_sum = 0;
  double squared_value_sum = 0;
  double squared_error_sum = 0;
  for (size_t stage = kScanStageCount; stage-- > 0;) {
    result.remaining_norms[stage] = std::sqrt(static_cast<float>(squared_code_sum));
    const size_t end = std::min(stage_offsets[stage + 1] * kDimensionsPerGroup, values.size());
    for (size_t dim = stage_offsets[stage] * kDimensionsPerGroup; dim < end; ++dim) {
      const double scaled = values[dim] * inverse_scale;
      const auto code = static_cast<int>(scaled + std::copysign(0.5, scaled));
      store_code(stage, dim / kDimensionsPerGroup - stage_offsets[stage],
                 8 * (dim % kDimensionsPerGroup), code);
      squared_code_sum += code * code;
      squared_value_sum += scaled * scaled;
      squared_error_sum += (scaled - code) * (scaled - code);
    }
  }
  result.norm_upper_bound = std::max(
      static_cast<float>(std::sqrt(squared_value_sum) * result.scale * (1 + kRoundingMargin)),
      kMinScale);
  result.code_norm = std::sqrt(squared_code_sum);
  result.error_norm = std::sqrt(squared_error_sum);
  return result;
}

}  // namespace bridgerec
