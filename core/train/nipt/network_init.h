#pragma once

#include <map>
#include <string>

#include "core/math/optimizer.h"
#include "core/math/random.h"
#include "core/model/network.h"
#include "core/train/nipt/fold.h"

namespace bridgerec {

// An untrained network and the optimizer state of its weights.
struct NetworkInit {
  Network network;
  std::map<std::string, AdamParameter> parameters;  // By the name that ForEachWeight gives.
};

// Returns a network for the training examples of `folds`, with its random weights drawn from
// `random`. The L2 penalties pull toward best sellers, and are divided by `total_example_weight`,
// which must be positive. Unless `use_attention`, the attention weights stay uniform.
NetworkInit InitializeNetwork(const Folds& folds, float total_example_weight, bool use_attention,
                              RandomEngine& random);

}  // namespace bridgerec
