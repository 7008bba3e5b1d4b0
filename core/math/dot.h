#pragma once

#include <array>
#include <cstddef>
#include <span>

namespace bridgerec {

// Returns the dot product of `left` and the first left.size() values of `right`. The order of
// summation is fixed, so the result has the same bits on every processor.
inline float Dot(std::span<const float> left, const float* right) {
  constexpr size_t kLanes = 8;
  std::array<float, kLanes> sums = {};
  size_t dim = 0;
  for (; dim + kLanes <= left.size(); dim += kLanes) {
#pragma GCC unroll 8
    for (size_t lane = 0; lane < kLanes; ++lane) sums[lane] += left[dim + lane] * right[dim + lane];
  }
  float product =
      ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
  for (; dim < left.size(); ++dim) product += left[dim] * right[dim];
  return product;
}

}  // namespace bridgerec
