#pragma once

#include <cstddef>
#include <span>

#include <Eigen/Core>

namespace bridgerec {

// Row-major, with one user or item in each row, so that each vector is contiguous.
using Matrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Vector = Eigen::RowVectorXf;
using Index = Eigen::Index;

// Prefetches every cache line of `row` of `matrix`. Always inlined, because GCC finds no side
// effect in a call and would remove it.
[[gnu::always_inline]] inline void PrefetchRow(const Matrix& matrix, Index row) {
  constexpr Index kFloatsPerCacheLine = 16;
  const float* values = matrix.data() + row * matrix.cols();
  for (Index column = 0; column < matrix.cols(); column += kFloatsPerCacheLine)
    __builtin_prefetch(values + column);
  if (matrix.cols() > 0) __builtin_prefetch(values + matrix.cols() - 1);
}

// Returns a view of the coefficients of the Matrix or Vector `dense`, in row-major order.
template <typename Dense>
auto AsSpan(Dense& dense) {
  return std::span(dense.data(), static_cast<size_t>(dense.size()));
}

}  // namespace bridgerec
