#include <cstdint>
#include <string>

#include <gtest/gtest.h>

#include "core/dataset/dataset.h"
#include "core/store/publish.h"
#include "core/train/common/train_result.h"
#include "tests/support/datasets/datasets.h"
#include "tests/support/files.h"
#include "tests/support/models/models.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

TEST(NiptConcurrencyTest, ModelDependsOnSeedAndNotOnThreadCount) {
  const Dataset dataset = MakeSampleDataset({"books", "movies", "music"}, 1);
  const auto compute_fingerprint = [&](uint64_t seed, int thread_count) -> std::string {
    TrainResult result = ValueOrThrow(
        TrainForTest(dataset, {"books", "music"}, {.seed = seed, .step_count = 5}, thread_count));
    const TempDirectory temp_directory;
    return ValueOrThrow(PublishModel(temp_directory / "store", result.model, result.record))
        .manifest.fingerprint();
  };
  const std::string expected = compute_fingerprint(1, 1);
  EXPECT_EQ(compute_fingerprint(1, 2), expected);
  EXPECT_EQ(compute_fingerprint(1, 5), expected);
  EXPECT_NE(compute_fingerprint(2, 2), expected);
}

}  // namespace
}  // namespace bridgerec
