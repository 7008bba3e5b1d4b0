#include <cstddef>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "tests/e2e/trained_store.h"
#include "tests/support/files.h"
#include "tests/support/process/program.h"

namespace bridgerec {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class EvaluateCommandTest : public TrainedStoreTest {
 protected:
  const Arguments evaluate_arguments_ = {
      "evaluate", "--domain=movies=" + temp_directory_ / "movies.csv",
      "--domain=music=" + temp_directory_ / "music.csv", "--target=music"};
};

TEST_F(EvaluateCommandTest, PrintsTablesAndWritesHtmlReport) {
  EXPECT_THAT(
      RunProgram(evaluate_arguments_ + Arguments{"--split=time", "--cut=2023-01-01", "--report",
                                                 temp_directory_ / "report.html"}),
      AllOf(HasSubstr("split by time at 2023-01-01"), HasSubstr("bias-transfer"),
            HasSubstr("Paired t-tests"), HasSubstr("users with 1-3 source events")));
  EXPECT_THAT(ReadFileOrEmpty(temp_directory_ / "report.html"), HasSubstr("<svg"));
}

TEST_F(EvaluateCommandTest, TestsAblationsAndSweepAgainstFirstModel) {
  const auto models = nlohmann::json::parse(
      RunProgram(evaluate_arguments_ + Arguments{"--model=nipt", "--seeds=1", "--ablations",
                                                 "--sweep-m=5", "--json"}))["results"][0]["models"];
  ASSERT_EQ(models.size(), 5);
  for (size_t arm_index = 1; arm_index < models.size(); ++arm_index) {
    EXPECT_EQ(models[arm_index]["rmse"]["test"]["against"], "nipt");
  }
  for (const size_t arm_index : {1, 2, 4}) {
    EXPECT_NE(models[arm_index]["rmse"]["test"]["difference"], 0);
  }
}

// The external system here is bridgerec itself, so the metrics must be equal.
TEST_F(EvaluateCommandTest, ExternalListsOnWrittenSplitMatchInternalMetrics) {
  const std::string split_directory = temp_directory_ / "split";
  const std::string lists_path = temp_directory_ / "lists.csv";
  RunProgram(evaluate_arguments_ + Arguments{"--write-split", split_directory});
  for (const std::string model : {"nipt", "ptupcdr"}) {
    const Arguments store = {"--store", temp_directory_ / model, "--target=music"};
    EXPECT_THAT(RunProgram(Arguments{"train", "--model", model,
                                     "--domain=movies=" + split_directory + "/train/movies.csv",
                                     "--domain=music=" + split_directory + "/train/music.csv"} +
                           store),
                HasSubstr("NDCG@10"));
    RunProgram(
        Arguments{"recommend", "--users", split_directory + "/users.csv", "--out", lists_path} +
        store);
    const auto models = nlohmann::json::parse(
        RunProgram(evaluate_arguments_ + Arguments{"--model", model, "--external", lists_path,
                                                   "--json"}))["results"][0]["models"];
    EXPECT_EQ(models[1]["name"], "external");
    EXPECT_GT(models[1]["coverage"], 0);
    EXPECT_EQ(models[1]["coverage"], models[0]["coverage"]);
    EXPECT_EQ(models[1]["ndcg"]["value"], models[0]["ndcg"]["value"]);
  }
  EXPECT_THAT(Program(evaluate_arguments_ + Arguments{"--external", lists_path, "--seed=1"})
                  .Wait()
                  .standard_error,
              HasSubstr("the same flags as with --write-split"));
}

}  // namespace
}  // namespace bridgerec
