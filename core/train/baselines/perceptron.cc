#include "core/train/baselines/perceptron.h"

#include <cmath>

#include "core/train/baselines/hyperparameters.h"
#include "core/train/nipt/backward.h"

namespace bridgerec {
namespace {

Dense MakeRandomLayer(Index input_width, Index output_width, float gain, RandomEngine& random) {
  return {SampleGaussianMatrix(input_width, output_width,
                               gain / std::sqrt(static_cast<float>(input_width)), random),
          Matrix::Zero(1, output_width)};
}

}  // namespace

Perceptron::Perceptron(Index input_width, Index unit_count, Index output_width,
                       RandomEngine& random)
    : hidden(MakeRandomLayer(input_width, unit_count, baselines::kHiddenInitGain, random)),
      output(MakeRandomLayer(unit_count, output_width, baselines::kOutputInitGain, random)) {}

Matrix Perceptron::Backward(const Matrix& inputs, const Matrix& grad_outputs,
                            std::vector<Matrix>& gradients) const {
  const Matrix activations = hidden(inputs).cwiseMax(0);
  Matrix grad_hidden = grad_outputs * output.weights.transpose();
  grad_hidden = (activations.array() > 0).select(grad_hidden, 0);
  for (const Dense& layer : {ComputeDenseGradient(inputs, grad_hidden),
                             ComputeDenseGradient(activations, grad_outputs)}) {
    gradients.push_back(layer.weights);
    gradients.push_back(layer.bias);
  }
  return grad_hidden * hidden.weights.transpose();
}

}  // namespace bridgerec
