#pragma once

#include <cstddef>

#include <absl/functional/function_ref.h>

#include "core/base/thread_pool.h"
#include "core/math/matrix.h"

namespace bridgerec {

// Double precision, for the small matrices that are decomposed.
using MatrixD = Eigen::MatrixXd;

// The number of rows of a tall matrix that stay in the cache from one operation to the next.
inline constexpr size_t kCacheBlockRows = 256;

// Returns left' * right for two tall matrices with the same number of rows. The order of summation
// does not depend on the size of `thread_pool`.
MatrixD ComputeCrossProduct(const Matrix& left, const Matrix& right, const ThreadPool& thread_pool);

// Returns A' * A for the `row_count` x `column_count` matrix A, whose rows [first, first + size)
// are get_block(first, size). `get_block` is called concurrently, and for each row once.
MatrixD ComputeGramMatrix(size_t row_count, Index column_count,
                          absl::FunctionRef<Matrix(size_t, size_t)> get_block,
                          const ThreadPool& thread_pool);

// Returns tall * small, computed in single precision.
Matrix MultiplyTallMatrix(const Matrix& tall, const MatrixD& small, const ThreadPool& thread_pool);

// The eigenvalues and eigenvectors of a symmetric positive semi-definite matrix, largest first.
struct EigenDecomposition {
  // Decomposes `symmetric`, and sets eigenvalues below 1e-6 of the largest to 0.
  explicit EigenDecomposition(const MatrixD& symmetric);

  // Returns each eigenvector times its eigenvalue to the `power`, and 0 where the eigenvalue is 0.
  MatrixD ScaleVectors(double power) const;

  Eigen::VectorXd values;
  MatrixD vectors;  // One in each column.
};

}  // namespace bridgerec
