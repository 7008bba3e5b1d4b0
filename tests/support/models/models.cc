#include "tests/support/models/models.h"

#include <string>
#include <utility>
#include <vector>

#include "core/base/thread_pool.h"
#include "core/train/common/progress.h"
#include "tests/support/datasets/datasets.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {

TrainOptions MakeFastTrainOptions() {
  return {.recency = 0, .embedding_width = 16, .served_width = 16, .step_count = 10};
}

absl::StatusOr<TrainResult> TrainForTest(Dataset dataset, const std::vector<std::string>& targets,
                                         const TrainOptions& options, int thread_count) {
  Progress silent_progress;
  return Train(std::move(dataset), targets, options, ThreadPool(thread_count), silent_progress);
}

TrainResult TrainSmallModel() {
  return ValueOrThrow(
      TrainForTest(MakeSampleDataset({"movies", "music"}, 0.1), {"music"}, MakeFastTrainOptions()));
}

}  // namespace bridgerec
