#include "core/pipeline/evaluate_pipeline.h"

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/train/common/model_names.h"
#include "tests/core/pipeline/pipeline_fixture.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Pair;

class EvaluatePipelineTest : public PipelineTest {
 protected:
  EvaluatePipelineTest() {
    options_.dataset = MakeDatasetOptions({"movies", "music"});
    options_.domains.target_names = {"music"};
    options_.arms.model_names = {kBestSellersModel, "item-mean"};
  }

  EvaluatePipelineResult EvaluateOrThrow() {
    return ValueOrThrow(RunEvaluatePipeline(options_, thread_pool_, observer_));
  }

  EvaluatePipelineOptions options_;
};

TEST_F(EvaluatePipelineTest, RunsOneExperimentForEachTargetAndHoldoutPercent) {
  options_.domains = {.all_targets = true};
  options_.holdout_percents = {50, 20};
  const EvaluatePipelineResult result = EvaluateOrThrow();
  std::vector<std::pair<std::string, int>> experiments;
  for (const EvaluationResult& experiment : result.experiments) {
    experiments.emplace_back(experiment.target_name,
                             experiment.protocol.split_options.holdout_percent);
    EXPECT_EQ(experiment.arms.size(), 2);
  }
  EXPECT_THAT(experiments, ElementsAre(Pair("movies", 50), Pair("movies", 20), Pair("music", 50),
                                       Pair("music", 20)));
  EXPECT_THAT(result.associations, IsEmpty());
  EXPECT_THAT(observer_.events, ElementsAre("loaded", "progress"));
}

TEST_F(EvaluatePipelineTest, ComputesDefaultCutoffTime) {
  options_.split_by_time = true;
  EXPECT_TRUE(EvaluateOrThrow().experiments.at(0).protocol.split_options.cutoff_time.has_value());
}

TEST_F(EvaluatePipelineTest, MinesAssociationsOnRequest) {
  options_.mine_associations = true;
  const EvaluatePipelineResult result = EvaluateOrThrow();
  EXPECT_THAT(result.domain_names, ElementsAre("movies", "music"));
  ASSERT_EQ(result.associations.size(), 1);
  EXPECT_GT(result.associations[0].shared_user_count, 0);
}

TEST_F(EvaluatePipelineTest, ExportsTheSplitThatItEvaluates) {
  const size_t test_user_count = ValueOrThrow(
      ExportEvaluationSplit(options_, temp_directory_ / "split", thread_pool_, observer_));
  EXPECT_TRUE(std::filesystem::exists(temp_directory_ / "split/train/music.csv"));
  EXPECT_EQ(std::ranges::count(ReadFileOrEmpty(temp_directory_ / "split/users.csv"), '\n'),
            test_user_count + 1);
  EXPECT_EQ(EvaluateOrThrow().experiments.at(0).segments.at(0).user_count, test_user_count);
}

}  // namespace
}  // namespace bridgerec
