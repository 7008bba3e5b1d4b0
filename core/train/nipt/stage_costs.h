#pragma once

#include <cstddef>

#include "core/train/nipt/train_context.h"

namespace bridgerec {

// Estimates of the stages' costs in microseconds of one core, from which Progress derives the
// remaining time. They do not affect the model.
struct StageCosts {
  double source_selection = 0;  // For all targets.
  double embedding = 0;         // One embedding from a random basis.
  double fold_embedding = 0;    // One fold's embedding for one target.
  double bridge = 0;            // For one target.
  double indexing = 0;          // The export of all heads, and the neighbor pool.
  double total = 0;
};

// Returns the costs of training `target_count` heads in `context`.
StageCosts EstimateStageCosts(const TrainContext& context, size_t target_count);

}  // namespace bridgerec
