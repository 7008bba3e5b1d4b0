#include <format>
#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "tests/e2e/trained_store.h"
#include "tests/support/files.h"
#include "tests/support/process/program.h"

namespace bridgerec {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::StartsWith;

class CliTest : public TrainedStoreTest {
 protected:
  const Arguments query_arguments_ = {"--store", store_path_, "--target", "music"};
};

TEST_F(CliTest, TrainReportsMetricsWithBaselines) {
  EXPECT_THAT(train_output_, AllOf(HasSubstr("NDCG@10"), HasSubstr("best sellers"),
                                   HasSubstr("item means"), HasSubstr(ReadLiveVersion())));
  const ProcessResult single_threaded =
      Program(train_arguments_ + Arguments{"--json", "--threads=1"}).Wait();
  EXPECT_THAT(single_threaded.standard_error,
              AllOf(HasSubstr("music: 3600 events"), HasSubstr(" left\n")));
  const auto first = nlohmann::json::parse(single_threaded.standard_output);
  const auto second =
      nlohmann::json::parse(RunProgram(train_arguments_ + Arguments{"--json", "--threads=3"}));
  EXPECT_EQ(first.at("fingerprint"), second.at("fingerprint"));
  EXPECT_NE(first.at("version"), second.at("version"));
  EXPECT_FALSE(first.at("training").at("hyperparameters").empty());
  EXPECT_EQ(first["training"]["validation"][0]["shared_users"], 180);
}

TEST_F(CliTest, FailedTrainingReportsCauseAndLeavesStoreUnchanged) {
  const auto original_contents = SnapshotDirectory(store_path_);
  const std::vector<std::pair<Arguments, std::string>> cases = {
      {{"--domain=more=" + temp_directory_ / "missing.csv"},
       "missing.csv: cannot read: No such file"},
      {{"--domain=more=" + temp_directory_.WriteFile("bad.csv", "user,item,rating\nu,a,five\n")},
       "bad.csv:2: rating"},
      {{"--domain=more=" + temp_directory_.WriteFile("disjoint.csv", "user,item\nunshared,a\n"),
        "--source=more"},
       "no shared users"},
      {{"--learning-rate=1e20"}, "the loss is not finite"},
  };
  for (const auto& [flags, cause] : cases) {
    const ProcessResult result = Program(train_arguments_ + flags).Wait();
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_THAT(result.standard_error, HasSubstr(cause));
    EXPECT_EQ(SnapshotDirectory(store_path_), original_contents);
  }
}

TEST_F(CliTest, RecommendPreservesOrderOfUserFile) {
  const std::string users_path =
      temp_directory_.WriteFile("users.csv", "Name;User\nA;customer-2\nB;=cmd\n");
  const std::string output_path = temp_directory_ / "out.csv";
  EXPECT_EQ(RunProgram(recommend_arguments_ +
                       Arguments{"--users", users_path, "--count=2", "--out", output_path}),
            "");
  EXPECT_THAT(
      SplitLines(ReadFileOrEmpty(output_path)),
      ElementsAre("user,rank,item,score,rating,basis",
                  MatchesRegex("customer-2,1,[^,]+,[0-9.]+,[0-9.]+,personalized"),
                  StartsWith("customer-2,2,"), StartsWith("'=cmd,1,"), EndsWith(",popular")));

  const std::string original_contents = ReadFileOrEmpty(output_path);
  EXPECT_EQ(Program({"recommend", "--store", store_path_, "--target=pets", "--user=u", "--out",
                     output_path})
                .Wait()
                .exit_code,
            1);
  EXPECT_EQ(ReadFileOrEmpty(output_path), original_contents);
}

TEST_F(CliTest, ScoreWritesOneRowForEachPair) {
  const auto top_item = nlohmann::json::parse(
      RunProgram(recommend_arguments_ + Arguments{"--user=customer-2", "--json"}))[0];
  const std::string item = top_item.at("item");
  const std::string pairs_path = temp_directory_.WriteFile(
      "pairs.csv", std::format("user,item\ncustomer-2,{0}\nnobody,{0}\ncustomer-2,new\n", item));
  const Arguments score = Arguments{"score"} + query_arguments_;
  const Arguments rows = SplitLines(RunProgram(score + Arguments{"--pairs", pairs_path}));
  EXPECT_THAT(rows, ElementsAre("user,item,score,rating,known,basis",
                                std::format("customer-2,{},{},{},true,personalized", item,
                                            top_item["score"].get<float>(),
                                            top_item["rating"].get<float>()),
                                AllOf(StartsWith("nobody,"), EndsWith("true,popular")),
                                MatchesRegex("customer-2,new,0,[0-9.]+,false,personalized")));
  EXPECT_THAT(SplitLines(RunProgram(score + Arguments{"--user=customer-2", "--item", item, "new"})),
              ElementsAre(rows[0], rows[1], rows[3]));
}

TEST_F(CliTest, DomainNamesAreCaseInsensitive) {
  const std::string item = nlohmann::json::parse(
      RunProgram(recommend_arguments_ + Arguments{"--user=customer-2", "--json"}))[0]["item"];
  const ServerProcess server(store_path_);
  EXPECT_EQ(RunProgram({"recommend", "--server", server.address(), "--target=Music",
                        "--history=MUSIC:" + item}),
            RunProgram(recommend_arguments_ + Arguments{"--history=music:" + item}));
  EXPECT_EQ(
      server.GetMetric(
          R"(bridgerec_answers_total{basis="personalized",method="BatchRecommend",target="music"})"),
      1);
}

TEST_F(CliTest, DoesNotSplitBracketedId) {
  EXPECT_THAT(RunProgram(Arguments{"score", "--user=-7", "--item", "[a,b]"} + query_arguments_),
              HasSubstr("-7,\"[a,b]\",0,"));
}

TEST_F(CliTest, ReadsFlagsFromConfigFileAndEnvironment) {
  const std::string expected =
      RunProgram(recommend_arguments_ + Arguments{"--user=customer-2", "--count=3"});
  ASSERT_EQ(SplitLines(expected).size(), 4);
  const std::string config_path =
      temp_directory_.WriteFile("flags.toml", "[recommend]\ntarget = \"music\"\ncount = 3\n");
  EXPECT_EQ(Program({"recommend", "--config", config_path, "--user=customer-2"},
                    {"BRIDGEREC_STORE=" + store_path_, "BRIDGEREC_USERS=unused.csv"})
                .Wait()
                .standard_output,
            expected);
}

TEST(CliUsageTest, UsageErrorExitsWithTwoAndNamesCause) {
  const std::vector<std::pair<Arguments, std::string>> cases = {
      {{}, "Subcommands"},
      {{"train", "--target=a", "--store=s"}, "--domain"},
      {{"train", "--domain=a.csv", "--target=a", "--store=s"}, "NAME=FILE"},
      {{"train", "--domain=a=a.csv", "--target=b", "--store=s"}, "--target b"},
      {{"train", "--domain=a=a.csv", "--target=a", "--store=s"}, "besides the target"},
      {{"recommend", "--target=a", "--user=u"}, "--store DIR or --server ADDR"},
      {{"recommend", "--store=s", "--target=a"}, "--user ID"},
      {{"recommend", "--store=s", "--target=a", "--history=x"}, "DOMAIN:ITEM"},
      {{"recommend", "--store=s", "--target=a", "--user=u", "--count=0"}, "--count"},
      {{"score", "--store=s", "--target=a", "--user=u"}, "--item"},
      {{"serve", "--store=s", "--listen=0.0.0.0:0"}, "--insecure"},
      {{"serve", "--store=s", "--listen=50051"}, "is not an address"},
      {{"evaluate", "--domain", "a=a", "b=b", "--target=a", "--cut=1/2/24"}, "--cut"},
      {{"evaluate", "--domain", "a=a", "b=b", "--target=a", "--external=f", "--seeds=2"},
       "one split"},
      {{"evaluate", "--domain", "a=a", "b=b", "--target=a", "--model=cmf", "--visitors"},
       "--visitors"},
      {{"train", "--domain", "a=a", "b=b", "--target=a", "--store=s", "--base=gmf"}, "--base"},
      {{"train", "--domain", "a=a", "m\xE9=b", "--target=a", "--store=s"}, "UTF-8"},
      {{"recommend", "--store=s", "--target=a", "--user=\xE9"}, "--user: not UTF-8"},
      {{"sample", "--out=d", "--preset=huge"}, "movie-music"},
      {{"recomend"}, "one of: "},
      {{"models"}, "list, show"},
      {{"models", "list", "--server", "x"},
       "did not expect --server x; `bridgerec models list --help`"},
      {{"train", "--domain", "a=f", "b=f", "--target=a", "--store=s"},
       "f is given for two domains"},
  };
  for (const auto& [arguments, message] : cases) {
    const ProcessResult result = Program(arguments).Wait();
    EXPECT_EQ(result.exit_code, 2) << message;
    EXPECT_THAT(result.standard_error, HasSubstr(message));
  }
}

}  // namespace
}  // namespace bridgerec
