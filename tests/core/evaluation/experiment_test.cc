#include "core/evaluation/experiment.h"

#include <cstddef>
#include <format>
#include <random>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "core/evaluation/report/protocol.h"
#include "core/metrics/metrics.h"
#include "tests/support/datasets/datasets.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

// Evaluates an arm for each of `models` on one split of the domain "music".
EvaluationResult CompareModels(const Dataset& dataset, const std::vector<TrainOptions>& models,
                               const SplitOptions& split_options = {}) {
  Experiment experiment{.split_options = split_options};
  for (const TrainOptions& options : models) experiment.arms.push_back({options.model, options});
  return ValueOrThrow(
      Evaluate(dataset, *dataset.FindDomain("music"), experiment, ThreadPool(1), {}));
}

double GetMetric(const EvaluationResult& result, size_t arm_index, Metric metric) {
  return result.segments[0].arms[arm_index].metrics[metric].value().estimate.value;
}

TEST(BaselineAccuracyTest, EveryCrossDomainBaselineBeatsTargetOnly) {
  std::vector<TrainOptions> models = {{.model = "tgt"}, {.model = "emcdr", .use_gmf = true}};
  for (const char* name : {"bias-transfer", "cmf", "emcdr", "dcdcsr", "sscdr", "ptupcdr"})
    models.push_back({.model = name});
  const EvaluationResult result =
      CompareModels(MakeSampleDataset({"movies", "music"}, 0.5), models);
  for (size_t arm_index = 1; arm_index < models.size(); ++arm_index) {
    EXPECT_LT(GetMetric(result, arm_index, kRmse), 0.93 * GetMetric(result, 0, kRmse))
        << models[arm_index].model;
  }
}

TEST(BaselineAccuracyTest, NiptPaperConvergesAndUsesEachStage) {
  const EvaluationResult result =
      CompareModels(MakeSampleDataset({"movies", "music"}, 0.2),
                    {{.model = "nipt-paper"},
                     {.model = "nipt-paper", .use_supplementing = false},
                     {.model = "nipt-paper", .use_attention = false}});
  EXPECT_LT(result.arms[0].losses.back(), result.arms[0].losses.front() / 10);
  EXPECT_NE(GetMetric(result, 1, kRmse), GetMetric(result, 0, kRmse));
  EXPECT_NE(GetMetric(result, 2, kRmse), GetMetric(result, 0, kRmse));
}

TEST(NiptAccuracyTest, MatchesBestSellersWithoutTransferableSignal) {
  const Dataset dataset = MakeSampleDataset({"movies", "music"}, 1);
  for (const SplitOptions& split_options :
       {SplitOptions{.holdout_percent = 50, .shuffle_sources = true},
        SplitOptions{.holdout_percent = 50, .max_shared_user_count = 5}}) {
    const EvaluationResult result =
        CompareModels(dataset, {{}, {.model = "best-sellers"}}, split_options);
    SCOPED_TRACE(FormatProtocol(result));
    EXPECT_GT(GetMetric(result, 0, kNdcg), 0.9 * GetMetric(result, 1, kNdcg));
    EXPECT_LT(GetMetric(result, 0, kRmse), 1.01 * GetMetric(result, 1, kRmse));
  }
}

// Each of 300 movies predicts one music item, which is too many pairs for 8 dimensions.
TEST(NiptAccuracyTest, CooccurrenceCapturesPairsBeyondEmbeddingCapacity) {
  std::mt19937 random(1);
  std::string movies_csv = "user,item\n";
  std::string music_csv = movies_csv;
  for (int user = 0; user < 1500; ++user) {
    for (int i = 0; i < 3; ++i) {
      const auto movie = random() % 300;
      movies_csv += std::format("{},{}\n", user, movie);
      music_csv += std::format("{},{}\n", user, i == 0 ? movie : random() % 300);
    }
  }
  const EvaluationResult result =
      CompareModels(MakeDataset({{"movies", movies_csv}, {"music", music_csv}}),
                    {{.embedding_width = 8, .step_count = 30},
                     {.use_cooccurrence = false, .embedding_width = 8, .step_count = 30}});
  EXPECT_GT(GetMetric(result, 0, kNdcg), 2 * GetMetric(result, 1, kNdcg));
}

TEST(NiptAccuracyTest, WarmEventsImproveNdcgWithoutPredictiveSource) {
  const Dataset dataset = MakeSampleDataset({"garden", "music"}, 1);
  const Experiment experiment{
      .arms = {{.name = "warm"}, {.name = "cold", .use_warm_events = false}},
      .split_options = {.warm_event_count = 3}};
  const EvaluationResult result =
      ValueOrThrow(Evaluate(dataset, dataset.domains[1], experiment, ThreadPool(1), {}));
  EXPECT_GT(GetMetric(result, 0, kNdcg), 1.6 * GetMetric(result, 1, kNdcg));
}

}  // namespace
}  // namespace bridgerec
