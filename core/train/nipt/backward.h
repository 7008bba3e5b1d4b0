#pragma once

#include "core/math/matrix.h"
#include "core/model/forward_pass.h"
#include "core/model/network.h"

namespace bridgerec {

// Returns the gradient of a loss with respect to the weights and bias of a Dense layer, given the
// layer's `inputs` and the gradient `grad_outputs` with respect to its outputs. Thread-safe.
Dense ComputeDenseGradient(const Matrix& inputs, const Matrix& grad_outputs);

// Returns the gradient of a loss with respect to each weight of `network`, in the fields that
// ForEachWeight visits. `activations` is RunForwardPass(network, batch), and `grad_users` is the
// gradient with respect to its mapped_user_embeddings. Thread-safe.
Network RunBackwardPass(const Network& network, Batch batch, const ForwardActivations& activations,
                        const Matrix& grad_users);

}  // namespace bridgerec
