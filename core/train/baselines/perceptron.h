#pragma once

#include <vector>

#include "core/math/matrix.h"
#include "core/math/random.h"
#include "core/model/network.h"

namespace bridgerec {

// Two dense layers with a ReLU between them. Const methods are thread-safe.
struct Perceptron {
  // Draws the weights from `random`, the hidden layer's first. The biases start at 0.
  Perceptron(Index input_width, Index unit_count, Index output_width, RandomEngine& random);

  // Returns the outputs for `inputs`, with one example in each row.
  Matrix operator()(const Matrix& inputs) const { return output(hidden(inputs).cwiseMax(0)); }

  // Returns pointers to the learned matrices of this object.
  std::vector<Matrix*> ListWeights() {
    return {&hidden.weights, &hidden.bias, &output.weights, &output.bias};
  }

  // Backpropagates `grad_outputs`, the gradient of a loss by the outputs for `inputs`. Appends the
  // gradient of each of ListWeights to `gradients`, and returns the gradient by `inputs`.
  Matrix Backward(const Matrix& inputs, const Matrix& grad_outputs,
                  std::vector<Matrix>& gradients) const;

  Dense hidden;
  Dense output;
};

}  // namespace bridgerec
