#include <atomic>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <format>
#include <random>
#include <set>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "client/client.h"
#include "core/store/activation.h"
#include "core/store/writer.h"
#include "tests/e2e/trained_store.h"
#include "tests/support/files.h"
#include "tests/support/process/program.h"
#include "tests/support/requests.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

namespace fs = std::filesystem;

class ReloadTest : public TrainedStoreTest {
 protected:
  // Trains and publishes a model with `seed`, and returns the name of its version.
  std::string TrainNewVersion(int seed) const {
    const Arguments flags = {"--json", "--force", std::format("--seed={}", seed)};
    return nlohmann::json::parse(RunProgram(train_arguments_ + flags)).at("version");
  }

  // Truncates the table files of `version` to half their size.
  void CorruptVersion(const std::string& version) const {
    for (const auto& [path, contents] : SnapshotDirectory(store_path_ + "/versions/" + version)) {
      if (path.ends_with(".sst")) fs::resize_file(path, contents.size() / 2);
    }
  }

  Arguments MakeModelsCommand(const std::string& subcommand, const Arguments& flags = {}) const {
    return Arguments{"models", subcommand, "--store", store_path_} + flags;
  }

  static std::string GetServedVersion(const ServerProcess& server) {
    v1::GetModelResponse response;
    ThrowIfError(Client(MakeLongTimeoutOptions(server.address())).GetModel(response));
    return response.model().version();
  }

  const std::string first_version_ = ReadLiveVersion();
};

TEST_F(ReloadTest, ServesNewVersionsAndRollbackHoldsStore) {
  const ServerProcess server(store_path_);
  const ServerProcess canary(store_path_, {"--model-version", first_version_});
  const std::string second_version = TrainNewVersion(1);
  EXPECT_TRUE(WaitUntil([&] { return GetServedVersion(server) == second_version; }));
  EXPECT_THAT(RunForStandardError(
                  1, MakeModelsCommand("activate", {"--wait", server.address(), canary.address()})),
              AllOf(HasSubstr("1 of 2"),
                    HasSubstr(canary.address() + ": it is pinned to " + first_version_)));

  RunProgram(MakeModelsCommand("rollback", {"--wait", server.address()}));
  EXPECT_EQ(GetServedVersion(server), first_version_);
  EXPECT_THAT(RunForStandardError(0, train_arguments_), HasSubstr("a rollback holds"));
  EXPECT_EQ(ReadLiveVersion(), first_version_);
  EXPECT_THAT(RunProgram(MakeModelsCommand("list")), HasSubstr(first_version_ + "  live, held"));

  RunProgram(
      MakeModelsCommand("activate", {second_version, "--wait", "dns:///" + server.address()}));
  EXPECT_EQ(GetServedVersion(server), second_version);
  const std::string version_after_hold = TrainNewVersion(2);
  EXPECT_EQ(ReadLiveVersion(), version_after_hold);
}

TEST_F(ReloadTest, KeepsLastGoodVersionAfterCorruptionOrStoreOutage) {
  const ServerProcess server(store_path_, {"--poll-interval=3600"});
  const Client client(MakeLongTimeoutOptions(server.address()));
  CorruptVersion(TrainNewVersion(1));
  v1::ReloadModelResponse response;
  EXPECT_THAT(client.ReloadModel(response),
              FailsWith(absl::StatusCode::kFailedPrecondition, "cannot load"));
  EXPECT_EQ(server.GetMetric("bridgerec_reloads_total{result=\"failed\"}"), 1);
  EXPECT_EQ(server.GetMetric("bridgerec_store_problem"), 1);
  EXPECT_THAT(RunForStandardError(1, MakeModelsCommand("verify")), HasSubstr("1 of 2 versions"));

  const ServerProcess new_server(store_path_);
  EXPECT_EQ(GetServedVersion(new_server), first_version_);
  EXPECT_THAT(new_server.ReadStandardError(), HasSubstr("serving the last good version"));

  fs::rename(store_path_, temp_directory_ / "moved_store");
  EXPECT_FALSE(client.ReloadModel(response).ok());
  EXPECT_EQ(RecommendOrThrow(client, MakeRequest("customer-1")).model_version(), first_version_);
  fs::rename(temp_directory_ / "moved_store", store_path_);
  RunProgram(MakeModelsCommand("rollback", {"--wait", server.address()}));
  EXPECT_EQ(server.GetMetric("bridgerec_store_problem"), 0);
}

TEST_F(ReloadTest, IsNotReadyUntilStoreHasModel) {
  const ServerProcess server(temp_directory_ / "new_store");
  const Arguments health_command = {"health", "--server", server.address()};
  EXPECT_THAT(RunForStandardError(1, health_command), HasSubstr("is not serving"));
  const Client client(MakeLongTimeoutOptions(server.address()));
  v1::RecommendResponse response;
  EXPECT_THAT(client.Recommend(MakeRequest("u"), response),
              FailsWith(absl::StatusCode::kUnavailable, "no model"));
  fs::rename(store_path_, temp_directory_ / "new_store");
  EXPECT_TRUE(WaitUntil([&] { return Program(health_command).Wait().exit_code == 0; }));
}

TEST_F(ReloadTest, TrainRejectsTruncatedExportAndWorseModel) {
  const std::string music_csv = ReadFileOrEmpty(temp_directory_ / "music.csv");
  const auto truncate_after = [&](size_t offset) {
    temp_directory_.WriteFile("music.csv", music_csv.substr(0, music_csv.find('\n', offset) + 1));
  };
  truncate_after(music_csv.size() * 4 / 5);
  EXPECT_THAT(RunForStandardError(0, train_arguments_ + Arguments{"--dry-run"}),
              HasSubstr("% fewer events than the live"));
  EXPECT_THAT(
      RunForStandardError(1, {"train", "--store", store_path_, "--target=movies", "--dry-run",
                              input_arguments_[0], input_arguments_[1], input_arguments_[2]}),
      HasSubstr("music is no longer a target"));
  truncate_after(music_csv.size() / 2);
  EXPECT_THAT(RunForStandardError(1, train_arguments_),
              AllOf(HasSubstr("music shrank from 3600 events to"), HasSubstr("--force")));
  EXPECT_EQ(ReadLiveVersion(), first_version_);

  RunProgram({"sample", "--out", temp_directory_ / "", "--scale=0.6"});
  RunProgram(train_arguments_);
  const std::string good_version = ReadLiveVersion();
  EXPECT_THAT(
      RunForStandardError(1, train_arguments_ + Arguments{"--model=item-mean", "--private=movies"}),
      HasSubstr("music regressed in validation: NDCG@10 went from"));
  EXPECT_THAT(ReadFileOrEmpty(store_path_ + "/catalog/items"), HasSubstr("movies"));
  EXPECT_EQ(ReadLiveVersion(), good_version);
  RunProgram(train_arguments_ + Arguments{"--model=item-mean", "--force"});
  EXPECT_NE(ReadLiveVersion(), good_version);
}

TEST_F(ReloadTest, ReloadsUnderLoadWithoutFailedOrMixedVersionResponses) {
  const std::vector<std::string> versions = {first_version_, TrainNewVersion(1)};
  const ServerProcess server(store_path_);
  const Client client(MakeLongTimeoutOptions(server.address()));
  const auto activate_version = [&](const std::string& version) {
    ThrowIfError(SetLiveVersion(*ValueOrThrow(StoreWriter::Open(store_path_)), version));
    v1::ReloadModelResponse response;
    ThrowIfError(client.ReloadModel(response));
    ASSERT_EQ(response.model().version(), version);
  };
  std::set<std::string> expected_responses;
  for (const std::string& version : versions) {
    activate_version(version);
    expected_responses.insert(
        RecommendOrThrow(client, MakeRequest("customer-1")).SerializeAsString());
  }
  std::atomic<int> response_count = 0;
  const auto call_until_stopped = [&](const std::stop_token& stop_token) {
    for (v1::RecommendResponse response; !stop_token.stop_requested(); ++response_count) {
      ASSERT_TRUE(client.Recommend(MakeRequest("customer-1"), response).ok());
      ASSERT_TRUE(expected_responses.contains(response.SerializeAsString()));
    }
  };
  const std::jthread first_caller(call_until_stopped);
  const std::jthread second_caller(call_until_stopped);
  for (int i = 0; i < GetIterationCount(200); ++i) activate_version(versions[i % 2]);
  EXPECT_GT(response_count, 0);
}

// A writer empties the staging directory when it starts to publish and deletes it when it is done,
// so the directory shows whether a kill interrupted publishing.
TEST_F(ReloadTest, KillDuringPublishLeavesCompleteVersionLive) {
  const fs::path staging_directory = store_path_ + "/bridgerec-staging";
  const fs::path stale_entry = staging_directory / "stale";
  const Arguments train_command =
      train_arguments_ + Arguments{"--model=best-sellers", "--force", "--keep=1"};
  const auto start_time = std::chrono::steady_clock::now();
  RunProgram(train_command);
  const auto run_duration = std::chrono::steady_clock::now() - start_time;
  std::mt19937 random(1);
  for (int interruption_count = 0; interruption_count < GetIterationCount(100);) {
    fs::create_directories(stale_entry);
    Program writer(train_command);
    while (fs::exists(stale_entry)) std::this_thread::sleep_for(std::chrono::microseconds(200));
    std::this_thread::sleep_for(run_duration * (random() % 1000) / 2000);
    writer.SendSignal(SIGKILL);
    writer.Wait();
    interruption_count += fs::exists(staging_directory) ? 1 : 0;
    RunProgram(MakeModelsCommand("verify"));
  }
  RunProgram(train_command);
  EXPECT_FALSE(fs::exists(staging_directory));
}

TEST_F(ReloadTest, AppliesCatalogUpdatesAndErasures) {
  const ServerProcess server(store_path_);
  const Client client(MakeLongTimeoutOptions(server.address()));
  const auto get_top_item_id = [&]() -> std::string {
    return RecommendOrThrow(client, MakeRequest("customer-1")).items(0).item_id();
  };
  const std::string top_item_id = get_top_item_id();
  const Arguments catalog_command = {"catalog", "--store", store_path_, "--catalog"};
  RunProgram(catalog_command + Arguments{"music=" + temp_directory_ / "music.csv"});
  const std::string stock_path =
      temp_directory_.WriteFile("stock.csv", "sku,in stock\n" + top_item_id + ",no\n");
  RunProgram(catalog_command + Arguments{stock_path, "--update"});
  EXPECT_TRUE(WaitUntil([&] { return get_top_item_id() != top_item_id; }));
  EXPECT_EQ(GetServedVersion(server), first_version_);

  TrainNewVersion(0);
  RunProgram(MakeModelsCommand("rollback", {"--wait", server.address()}));
  EXPECT_NE(get_top_item_id(), top_item_id);

  const Arguments show_command = {"users", "show", "--store", store_path_, "--user=customer-301"};
  EXPECT_THAT(RunProgram(show_command), HasSubstr("music"));
  RunProgram({"users", "forget", "--store", store_path_, "--users",
              temp_directory_.WriteFile("erased_users.txt", "customer-301\n")});
  EXPECT_TRUE(WaitUntil([&] {
    return RecommendOrThrow(client, MakeRequest("customer-301")).unrecognized().user_id();
  }));
  EXPECT_THAT(RunForStandardError(0, train_arguments_), HasSubstr("dropped: 1 erased user\n"));
  EXPECT_THAT(RunProgram(show_command), Not(HasSubstr("music")));
}

}  // namespace
}  // namespace bridgerec
