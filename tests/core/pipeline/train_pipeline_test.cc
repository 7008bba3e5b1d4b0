#include "core/pipeline/train_pipeline.h"

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/pipeline/remedy.h"
#include "core/store/catalog_store.h"
#include "core/store/erasure.h"
#include "core/store/store.h"
#include "core/store/version_info.h"
#include "core/store/writer.h"
#include "core/train/common/model_names.h"
#include "tests/core/pipeline/pipeline_fixture.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;

class TrainPipelineTest : public PipelineTest {
 protected:
  TrainPipelineTest() {
    options_.dataset = MakeDatasetOptions({"movies", "music"});
    options_.domains.target_names = {"MUSIC"};
    options_.store_path = temp_directory_ / "store";
  }

  absl::StatusOr<TrainPipelineResult> RunPipeline() {
    observer_.events.clear();
    return RunTrainPipeline(options_, thread_pool_, observer_);
  }

  PublishResult PublishOrThrow() { return ValueOrThrow(RunPipeline()).published.value(); }

  std::string GetLiveVersion() const {
    return ValueOrThrow(GetLiveVersionName(options_.store_path));
  }

  // Keeps the header and the first `row_count` rows of the music export.
  void TruncateMusicExport(size_t row_count) const {
    const std::string text = ReadFileOrEmpty(temp_directory_ / "data/music.csv");
    size_t end_offset = 0;
    for (size_t line_index = 0; line_index <= row_count; ++line_index) {
      end_offset = text.find('\n', end_offset) + 1;
    }
    temp_directory_.WriteFile("data/music.csv", text.substr(0, end_offset));
  }

  TrainPipelineOptions options_;
};

TEST_F(TrainPipelineTest, PublishesCatalogBeforeTrainingAndMakesModelLive) {
  options_.make_private = {"movies"};
  const PublishResult published = PublishOrThrow();
  EXPECT_TRUE(published.is_live());
  EXPECT_EQ(GetLiveVersion(), published.manifest.version());
  EXPECT_EQ(published.manifest.training().validation(0).target(), "music");
  EXPECT_THAT(ValueOrThrow(LoadCatalog(options_.store_path)).catalog.private_names,
              ElementsAre("movies"));
  EXPECT_THAT(observer_.events, ElementsAre("loaded", "catalog", "progress"));
}

TEST_F(TrainPipelineTest, DryRunReportsDomainsAndWritesNothing) {
  options_.dry_run = true;
  options_.make_private = {"movies"};
  const TrainPipelineResult result = ValueOrThrow(RunPipeline());
  EXPECT_FALSE(result.published.has_value());
  ASSERT_EQ(result.domains.size(), 2);
  EXPECT_EQ(result.domains[1].name, "music");
  EXPECT_EQ(result.domains[1].stats.event_count, 3600);
  EXPECT_FALSE(std::filesystem::exists(options_.store_path));
  EXPECT_THAT(observer_.events, ElementsAre("loaded"));

  options_.make_private = {"unknown"};
  EXPECT_THAT(RunPipeline().status(), IsInvalidArgument("unknown"));
}

TEST_F(TrainPipelineTest, RequiresStorePathUnlessDryRun) {
  options_.store_path.clear();
  EXPECT_THAT(RunPipeline().status(), IsInvalidArgument("store_path"));
  options_.dry_run = true;
  EXPECT_TRUE(RunPipeline().ok());
}

TEST_F(TrainPipelineTest, RejectsTruncatedExportBeforeWritingUnlessForced) {
  options_.training.model = kBestSellersModel;
  const std::string first_version = PublishOrThrow().manifest.version();
  const auto snapshot = SnapshotDirectory(options_.store_path);
  TruncateMusicExport(1800);
  options_.make_private = {"movies"};
  EXPECT_THAT(RunPipeline().status(), AllOf(FailsWith(absl::StatusCode::kFailedPrecondition,
                                                      "music shrank from 3600 events to 1800"),
                                            HasRemedy(PipelineRemedy::kCompleteInputOrForce)));
  EXPECT_THAT(observer_.events, ElementsAre("loaded"));
  EXPECT_EQ(SnapshotDirectory(options_.store_path), snapshot);

  options_.force = true;
  EXPECT_TRUE(PublishOrThrow().is_live());
  EXPECT_NE(GetLiveVersion(), first_version);
}

TEST_F(TrainPipelineTest, WarnsOfModerateShrinkage) {
  options_.training.model = kBestSellersModel;
  PublishOrThrow();
  TruncateMusicExport(3200);
  options_.dry_run = true;
  ThrowIfError(RunPipeline().status());
  EXPECT_THAT(observer_.events, ElementsAre("loaded", "music shrank from 3600 to 3200"));
}

TEST_F(TrainPipelineTest, ExcludesErasedUsersAndPrunesOldVersions) {
  options_.training.model = kBestSellersModel;
  options_.keep_count = 1;
  const auto user_count = PublishOrThrow().manifest.users();
  {
    const std::unique_ptr<StoreWriter> writer =
        ValueOrThrow(StoreWriter::Open(options_.store_path));
    ThrowIfError(EraseUsersFromStore(*writer, std::vector<std::string>{"customer-2"}, thread_pool_)
                     .status());
  }
  EXPECT_EQ(PublishOrThrow().manifest.users(), user_count - 1);
  EXPECT_FALSE(ValueOrThrow(LoadStoredUser(options_.store_path, GetLiveVersion(), "customer-2")));
  EXPECT_EQ(PublishOrThrow().pruned_versions.size(), 1);
}

}  // namespace
}  // namespace bridgerec
