#include "core/train/nipt/compress.h"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "core/math/linear_algebra.h"

namespace bridgerec {
namespace {

// Multiplies each consecutive segment of projection.rows() values in `weights` by `projection`.
void ProjectWeights(const Matrix& projection, Matrix& weights) {
  const Index segment_count = weights.size() / projection.rows();
  Matrix projected(weights.rows(), weights.cols() / projection.rows() * projection.cols());
  Matrix::Map(projected.data(), segment_count, projection.cols()).noalias() =
      Matrix::Map(weights.data(), segment_count, projection.rows()) * projection;
  weights = std::move(projected);
}

}  // namespace

CompressedModel CompressModel(Network network, const MappedUsers& users, const Matrix& item_vectors,
                              const Vector& item_importance, Index width,
                              const ThreadPool& thread_pool) {
  // The truncated SVD of the score matrix, from the two covariances. Each side gets the square root
  // of each singular value, which is the split that loses least to 8-bit quantization.
  const Matrix weighted_items = item_importance.asDiagonal() * item_vectors;
  const EigenDecomposition item_covariance(
      ComputeCrossProduct(weighted_items, item_vectors, thread_pool) / item_importance.sum());
  const MatrixD item_root = item_covariance.ScaleVectors(0.5);
  const MatrixD user_covariance =
      ComputeCrossProduct(users.centered, users.centered, thread_pool) / users.centered.rows();
  const EigenDecomposition score_covariance(item_root.transpose() * user_covariance * item_root);
  width = std::min(width, item_vectors.cols());
  const Matrix user_projection =
      (item_root * score_covariance.ScaleVectors(-0.25).leftCols(width)).cast<float>();
  const MatrixD item_projection =
      item_covariance.ScaleVectors(-0.5) * score_covariance.ScaleVectors(0.25).leftCols(width);

  // The network's output is linear in each of these matrices.
  network.shared.bias -= users.mean;
  for (Matrix* weights : {&network.shared.weights, &network.shared.bias, &network.skip,
                          &network.meta_second.weights, &network.meta_second.bias}) {
    ProjectWeights(user_projection, *weights);
  }
  return {std::move(network), MultiplyTallMatrix(item_vectors, item_projection, thread_pool),
          users.mean * item_vectors.transpose()};
}

}  // namespace bridgerec
