#include <cstddef>
#include <filesystem>
#include <format>
#include <map>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/e2e/trained_store.h"
#include "tests/support/files.h"
#include "tests/support/paths.h"
#include "tests/support/process/program.h"

namespace bridgerec {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

// Four domains in one event file, with a catalog whose categories are the items' genres.
class StorefrontTest : public ::testing::Test {
 protected:
  StorefrontTest() {
    RunProgram({"sample", "--out", temp_directory_ / "", "--scale=0.3"});
    RunShell(std::format(R"(cd {}
      for d in books garden movies music; do sed -E "1d; s/^([^,]*),([^,]*)/\1,$d-\2/; s/$/,$d/" $d.csv; done >rows
      sed '1i customer_id,sku,stars,date,department' rows >events.csv
      sed -E 's/^[^,]*,([^,]*\((.*)\)),.*,(.*)/\1,The \1,\2,\3/' rows | sort -u |
        sed '1i sku,name,category,department' >catalog.csv)",
                         temp_directory_ / ""));
  }

  const TempDirectory temp_directory_;
  const std::string store_path_ = temp_directory_ / "store";
  const Arguments store_arguments_ = {"--store", store_path_};
  const Arguments input_arguments_ = {"--events", temp_directory_ / "events.csv", "--catalog",
                                      temp_directory_ / "catalog.csv"};
};

TEST_F(StorefrontTest, OneStoreServesEveryTargetWithReasonsAndFilters) {
  EXPECT_THAT(RunProgram(Arguments{"train", "--target=all", "--private=books"} + store_arguments_ +
                         input_arguments_),
              AllOf(HasSubstr("music: sources"), HasSubstr("garden: validated"),
                    HasSubstr("no better than another user")));
  const ServerProcess server(store_path_);
  // Expects the same JSON from the store and from the server, and returns it.
  const auto run_query = [&](const Arguments& query) {
    const std::string output = RunProgram(query + store_arguments_ + Arguments{"--json"});
    EXPECT_EQ(output, RunProgram(query + Arguments{"--json", "--server", server.address()}));
    return nlohmann::json::parse(output);
  };
  const Arguments music_query = {"recommend", "--target=music", "--user=customer-400"};
  const auto jazz_rows =
      run_query(music_query + Arguments{"--category", "Jazz", "ska", "--exclude-category=ska",
                                        "--titles", "--count=999"});
  EXPECT_EQ(jazz_rows.size(), 38);
  for (const auto& row : jazz_rows) {
    EXPECT_THAT(row["title"].get<std::string>(),
                AllOf(StartsWith("The music-"), HasSubstr("(jazz)")));
  }

  EXPECT_THAT(run_query(music_query + Arguments{"--explain"}).dump(),
              AllOf(HasSubstr(R"("domain":"movies")"), Not(HasSubstr("books"))));
  EXPECT_EQ(run_query(music_query + Arguments{"--best-sellers"})[0]["basis"], "best_sellers");
  const std::string item_id = jazz_rows[0]["item"];
  EXPECT_EQ(run_query(music_query + Arguments{"--only", item_id, "no such item"}).size(), 1);
  const auto similar_rows = run_query({"similar", "--item=music:" + item_id, "--target=movies"});
  EXPECT_THAT(similar_rows[0]["item"].get<std::string>(), HasSubstr("(noir)"));

  const std::vector<std::string> all_user_rows = SplitLines(RunProgram(
      Arguments{"recommend", "--target=music", "--all-users", "--count=2"} + store_arguments_));
  EXPECT_EQ(all_user_rows.size(), 1 + 2 * 1560);
  EXPECT_THAT(all_user_rows, Contains(SplitLines(RunProgram(music_query + store_arguments_))[2]));
}

TEST_F(StorefrontTest, AssociationsRanksSourcesAndWritesRules) {
  const auto find_domain_pairs = [&](const Arguments& flags) -> nlohmann::json {
    return nlohmann::json::parse(
        RunProgram(Arguments{"associations", "--json"} + input_arguments_ + flags))["pairs"];
  };
  EXPECT_EQ(find_domain_pairs({}).size(), 6);
  const std::string rules_path = temp_directory_ / "rules.csv";
  const nlohmann::json pairs = find_domain_pairs(
      {"--target=music", "--source=movies", "--between=categories", "--rules", rules_path});
  ASSERT_EQ(pairs.size(), 1);
  EXPECT_EQ(pairs[0]["shared_users"], 540);
  EXPECT_EQ(SplitLines(ReadFileOrEmpty(rules_path)).size(), 1 + pairs[0]["rules"].get<size_t>());
  EXPECT_THAT(ReadFileOrEmpty(rules_path), HasSubstr("movies,music,movies:noir,music:jazz,"));
  EXPECT_TRUE(find_domain_pairs({"--min-support=1"})[0]["icarr"].is_null());
}

TEST_F(StorefrontTest, EvaluateComparesSourceSelectionsAndRendersHeatMap) {
  const std::string report_path = temp_directory_ / "report.html";
  const auto models = nlohmann::json::parse(RunProgram(
      Arguments{"evaluate", "--target=music", "--seeds=1", "--json", "--report", report_path} +
      input_arguments_))["results"][0]["models"];
  std::map<std::string, nlohmann::json> models_by_name;
  for (const auto& model : models) models_by_name[model["name"]] = model;
  EXPECT_THAT(models_by_name.at("nipt")["sources"], ElementsAre("books", "movies"));
  EXPECT_EQ(models_by_name.at("nipt, all sources")["sources"].size(), 3);
  EXPECT_EQ(models_by_name.at("nipt, 2 at random")["sources"].size(), 2);
  EXPECT_NE(models_by_name.at("nipt, highest ICARR")["sources"],
            models_by_name.at("nipt, lowest ICARR")["sources"]);
  EXPECT_THAT(ReadFileOrEmpty(report_path), HasSubstr("<th scope=\"row\">garden</th>"));
}

TEST_F(StorefrontTest, DryRunReadsPipeAndWritesNothing) {
  EXPECT_THAT(
      RunShell(
          std::format("gzip <{} | {} train --events - --target music --dry-run --store {} 2>&1",
                      temp_directory_ / "events.csv", GetProgramPath(), store_path_)),
      AllOf(HasSubstr("user = \"customer_id\""), HasSubstr("music: 10800 events, 900 users")));
  EXPECT_FALSE(std::filesystem::exists(store_path_));
}

class PythonExampleTest : public TrainedStoreTest {};

TEST_F(PythonExampleTest, MatchesCommandLineOutput) {
  const ServerProcess server(store_path_);
  const std::string script =
      std::format(R"(cd {0}
      protoc -I {1}/proto --python_out=. --grpc_out=. bridgerec/v1/recommendation.proto \
        --plugin=protoc-gen-grpc=/usr/bin/grpc_python_plugin
      PYTHONPATH=. /usr/bin/python3 {1}/client/examples/python/recommend.py {2} music customer-1)",
                  temp_directory_ / "", GetSourceDirectory(), server.address());
  const std::vector<std::string> lines = SplitLines(RunShell(script));
  const auto expected = nlohmann::json::parse(
      RunProgram(recommend_arguments_ + Arguments{"--user=customer-1", "--json"}));
  ASSERT_EQ(lines.size(), 5);
  for (size_t rank = 0; rank < lines.size(); ++rank)
    EXPECT_THAT(lines[rank], StartsWith(expected[rank]["item"].get<std::string>()));
}

}  // namespace
}  // namespace bridgerec
