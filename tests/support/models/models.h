#pragma once

#include <string>
#include <vector>

#include "core/train/trainer.h"

namespace bridgerec {

// Returns options with fewer steps and dimensions than the defaults, for tests that do not measure
// accuracy. Recency is off, so best sellers are in order of DomainItemIndex.
TrainOptions MakeFastTrainOptions();

// Trains a head for each of `targets` on `thread_count` threads, without progress output.
absl::StatusOr<TrainResult> TrainForTest(Dataset dataset, const std::vector<std::string>& targets,
                                         const TrainOptions& options, int thread_count = 1);

// Returns a movies-to-music model of the sample at scale 0.1, under MakeFastTrainOptions.
TrainResult TrainSmallModel();

}  // namespace bridgerec
