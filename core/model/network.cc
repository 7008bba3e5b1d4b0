#include "core/model/network.h"

namespace bridgerec {

Matrix Dense::operator()(const Matrix& inputs) const {
  Matrix outputs(inputs.rows(), bias.cols());
  for (Index row = 0; row < outputs.rows(); ++row) outputs.row(row) = bias.row(0);
  outputs.noalias() += inputs * weights;
  return outputs;
}

}  // namespace bridgerec
