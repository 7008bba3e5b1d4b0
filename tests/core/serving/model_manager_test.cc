#include "core/serving/model_manager.h"

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <memory>
#include <optional>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "core/serving/recommender.h"
#include "core/store/catalog_store.h"
#include "core/store/store.h"
#include "core/store/writer.h"
#include "tests/core/serving/model_manager_fixture.h"
#include "tests/support/files.h"
#include "tests/support/requests.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

namespace fs = std::filesystem;

using ::testing::AnyOf;

TEST_F(ModelManagerTest, DoesNotServePartiallyCopiedStore) {
  const std::string expected = GetExpectedResponse();
  const auto snapshot = SnapshotDirectory(store_);
  std::vector<std::pair<std::string, std::string>> files(snapshot.begin(), snapshot.end());
  std::erase_if(files, [](const auto& file) { return fs::is_directory(file.first); });
  std::mt19937 random_engine(1);
  for (int trial = 0; trial < 8; ++trial) {
    fs::remove_all(store_);
    std::ranges::shuffle(files, random_engine);
    ModelManager manager(store_, "");
    for (const auto& [path, bytes] : files) {
      fs::create_directories(fs::path(path).parent_path());
      for (const size_t length : {bytes.size() / 2, bytes.size()}) {
        std::ofstream(path, std::ios::binary) << bytes.substr(0, length);
        manager.Refresh();
        ASSERT_THAT(GetResponse(manager), AnyOf("", expected)) << path;
      }
    }
    EXPECT_EQ(GetResponse(manager), expected);
    EXPECT_EQ(manager.load_status(), absl::OkStatus());
  }
}

TEST_F(ModelManagerTest, CorruptFileNeverChangesResponseOrUnloadsModel) {
  const std::string expected = GetExpectedResponse();
  ModelManager running_manager(store_, "");
  std::mt19937 random_engine(1);
  for (const auto& [path, original] : SnapshotDirectory(store_)) {
    for (int trial = 0; trial < 6 && !original.empty(); ++trial) {
      running_manager.Refresh();
      std::string corrupt =
          original.substr(0, trial % 2 == 0 ? original.size() : random_engine() % original.size());
      if (trial % 2 == 0) corrupt[random_engine() % corrupt.size()] ^= 1 << random_engine() % 8;
      std::ofstream(path, std::ios::binary) << corrupt;
      if (trial == 5) fs::remove(path);
      running_manager.Refresh();
      ASSERT_EQ(GetResponse(running_manager), expected) << path;

      ModelManager new_manager(store_, "");
      new_manager.Refresh();
      // These two files say which items and users to suppress, so it may not serve without them.
      const bool is_required = path.ends_with(kCatalogFile) || path.ends_with(kTombstonesFile);
      ASSERT_THAT(GetResponse(new_manager), AnyOf(expected, is_required ? "" : expected)) << path;
      std::ofstream(path, std::ios::binary) << original;
    }
  }
}

TEST_F(ModelManagerTest, AppliesErasureWhileCatalogIsCorrupt) {
  ModelManager manager(store_, "");
  manager.Refresh();
  fs::resize_file(fs::path(store_) / kCatalogFile, 20);
  EraseUser("customer-2");
  EXPECT_FALSE(manager.Refresh().load_status.ok());
  v1::RecommendResponse response;
  ThrowIfError(manager.GetRecommender()->Recommend(MakeRequest("customer-2"), response));
  EXPECT_TRUE(response.unrecognized().user_id());
}

TEST_F(ModelManagerTest, DoesNotReloadModelForNewCatalog) {
  ModelManager manager(store_, "");
  manager.Refresh();
  const std::shared_ptr<const Version> version = manager.GetRecommender()->version();
  EXPECT_FALSE(manager.Refresh().attempted);
  const std::string catalog_version = ValueOrThrow(
      WriteCatalog(*ValueOrThrow(StoreWriter::Open(store_)), {.private_names = {"movies"}}));
  EXPECT_TRUE(manager.Refresh().changed);
  EXPECT_EQ(manager.GetRecommender()->catalog_version(), catalog_version);
  EXPECT_EQ(manager.GetRecommender()->version(), version);
}

using RecommenderStoreTest = ModelManagerTest;

TEST_F(RecommenderStoreTest, OpensLiveOrNamedVersion) {
  const std::vector<std::string> names = ListVersions(store_);
  ASSERT_EQ(names.size(), 2);
  EXPECT_EQ(ValueOrThrow(Recommender::Open(store_))->manifest().version(), names[1]);
  const auto earlier = ValueOrThrow(Recommender::OpenVersion(store_, names[0]));
  EXPECT_EQ(earlier->manifest().version(), names[0]);
  EXPECT_NE(earlier->catalog_version(), "");
  EXPECT_EQ(earlier->tombstones().size(), 1);
  EXPECT_EQ(Recommender::OpenVersion(store_, "unknown").status().code(),
            absl::StatusCode::kNotFound);
}

}  // namespace
}  // namespace bridgerec
