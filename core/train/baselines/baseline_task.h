#pragma once

#include <cstdint>
#include <vector>

#include "core/base/ragged.h"
#include "core/base/thread_pool.h"
#include "core/dataset/dataset.h"
#include "core/dataset/domain.h"
#include "core/dataset/event.h"
#include "core/train/baselines/factorization.h"
#include "core/train/common/progress.h"
#include "core/train/common/train_options.h"

namespace bridgerec {

// The input of a baseline for one target: the rated events, divided into the target's and the
// sources'. Every baseline is a function from it to Factors that predict ratings in the target.
// What it refers to must outlive it. Not thread-safe, because of `progress`.
struct BaselineTask {
  const Dataset& dataset;
  const Domain& target;
  const TrainOptions& options;
  const ThreadPool& thread_pool;
  Progress& progress;
  std::vector<const Domain*> source_domains;
  // By user index. Each event has weight 1, because to a baseline a low rating is not negative
  // feedback. An item in both the target and a source is the target's.
  Ragged<Event> source_ratings;
  Ragged<Event> target_ratings;
  std::vector<uint32_t> shared_users;  // The indexes of the users who have both, ascending.

  // Returns the factorization of the ratings of all source_domains together.
  Factors FactorizeSources(FactorizationOptions factorization_options = {}) const;

  // Returns the factorization of the ratings of the target.
  Factors FactorizeTarget(FactorizationOptions factorization_options = {}) const;
};

// Returns the task for `target`, a domain of `dataset`, with the sources that `options` allows.
BaselineTask MakeBaselineTask(const Dataset& dataset, const Domain& target,
                              const TrainOptions& options, const ThreadPool& thread_pool,
                              Progress& progress);

}  // namespace bridgerec
