#pragma once

#include "core/base/thread_pool.h"
#include "core/dataset/dataset.h"
#include "core/train/common/train_options.h"

namespace bridgerec {

// The constant inputs of every training stage. It owns none of them.
struct TrainContext {
  const Dataset& dataset;
  const TrainOptions& options;
  const ThreadPool& thread_pool;
};

}  // namespace bridgerec
