#include "tests/bench/native_scan.h"

// Renames the namespace, so that the linker cannot merge these instantiations with portable ones.
#define Eigen NativeEigen
#undef EIGEN_USE_BLAS
#include <Eigen/Core>

namespace bridgerec {

void ComputeNativeScores(const float* vectors, const float* priors, const float* query,
                         size_t item_count, size_t width, float* scores) {
  using RowMajorMatrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  const auto row_count = static_cast<Eigen::Index>(item_count);
  const auto column_count = static_cast<Eigen::Index>(width);
  auto result = Eigen::VectorXf::Map(scores, row_count);
  result = Eigen::VectorXf::Map(priors, row_count);
  result.noalias() += RowMajorMatrix::Map(vectors, row_count, column_count) *
                      Eigen::VectorXf::Map(query, column_count);
}

}  // namespace bridgerec
