#pragma once

#include "core/base/thread_pool.h"
#include "core/dataset/dataset.h"
#include "core/features/item_statistics.h"

namespace bridgerec {

// Returns the statistics of every item of `dataset`, with `embeddings` left empty. Thread-safe.
ItemStatistics CountItemStatistics(const Dataset& dataset, const ThreadPool& thread_pool);

}  // namespace bridgerec
