#include "core/math/linear_algebra.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include <Eigen/Eigenvalues>

#include "core/base/huge_pages.h"

namespace bridgerec {
namespace {

constexpr size_t kRowGrainSize = 2048;
constexpr size_t kMaxPartialSums = 64;
// Relative to the largest eigenvalue. The matrices are sums of single-precision products.
constexpr double kMinRelativeEigenvalue = 1e-6;

// Returns `zero` plus compute_part(first, size) for consecutive ranges that cover `row_count`,
// added in order.
MatrixD SumOverRanges(size_t row_count, const MatrixD& zero,
                      absl::FunctionRef<Matrix(size_t, size_t)> compute_part,
                      const ThreadPool& thread_pool) {
  const size_t grain_size = std::max(kRowGrainSize, row_count / kMaxPartialSums + 1);
  std::vector<Matrix> partial_sums((row_count + grain_size - 1) / grain_size);
  thread_pool.ParallelForRanges(row_count, grain_size, [&](size_t first, size_t size) {
    partial_sums[first / grain_size] = compute_part(first, size);
  });
  MatrixD sum = zero;
  for (const Matrix& partial_sum : partial_sums) sum += partial_sum.cast<double>();
  return sum;
}

}  // namespace

MatrixD ComputeCrossProduct(const Matrix& left, const Matrix& right,
                            const ThreadPool& thread_pool) {
  const auto compute_part = [&](size_t first, size_t size) -> Matrix {
    const auto range = Eigen::seqN(first, size);
    return left(range, Eigen::all).transpose() * right(range, Eigen::all);
  };
  return SumOverRanges(left.rows(), MatrixD::Zero(left.cols(), right.cols()), compute_part,
                       thread_pool);
}

MatrixD ComputeGramMatrix(size_t row_count, Index column_count,
                          absl::FunctionRef<Matrix(size_t, size_t)> get_block,
                          const ThreadPool& thread_pool) {
  const auto compute_part = [&](size_t first, size_t size) {
    Matrix sum = Matrix::Zero(column_count, column_count);
    for (size_t offset = 0; offset < size; offset += kCacheBlockRows) {
      sum.selfadjointView<Eigen::Lower>().rankUpdate(
          get_block(first + offset, std::min(kCacheBlockRows, size - offset)).transpose());
    }
    return sum;
  };
  return SumOverRanges(row_count, MatrixD::Zero(column_count, column_count), compute_part,
                       thread_pool)
      .selfadjointView<Eigen::Lower>();
}

Matrix MultiplyTallMatrix(const Matrix& tall, const MatrixD& small, const ThreadPool& thread_pool) {
  const Matrix factor = small.cast<float>();
  Matrix product(tall.rows(), factor.cols());
  PreferHugePages(AsSpan(product));
  thread_pool.ParallelForRanges(tall.rows(), kRowGrainSize, [&](size_t first, size_t size) {
    const auto range = Eigen::seqN(first, size);
    product(range, Eigen::all).noalias() = tall(range, Eigen::all) * factor;
  });
  return product;
}

EigenDecomposition::EigenDecomposition(const MatrixD& symmetric) {
  const Eigen::SelfAdjointEigenSolver<MatrixD> solver(symmetric);
  values = solver.eigenvalues().reverse();
  vectors = solver.eigenvectors().rowwise().reverse();
  values = (values.array() > kMinRelativeEigenvalue * std::abs(values[0])).select(values, 0);
}

MatrixD EigenDecomposition::ScaleVectors(double power) const {
  MatrixD scaled = vectors;
  for (Index i = 0; i < values.size(); ++i) {
    scaled.col(i) *= values[i] > 0 ? std::pow(values[i], power) : 0;
  }
  return scaled;
}

}  // namespace bridgerec
