#include "core/store/version.h"

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <memory>
#include <optional>
#include <random>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/model/scorer.h"
#include "core/retrieval/item_mask.h"
#include "core/store/array_file.h"
#include "core/store/store.h"
#include "core/store/version_database.h"
#include "tests/core/store/store_fixture.h"
#include "tests/support/datasets/datasets.h"
#include "tests/support/files.h"
#include "tests/support/models/models.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

namespace fs = std::filesystem;

using VersionTest = StoreFixture;

TEST_F(VersionTest, LoadedModelScoresLikeTrainedModel) {
  const v1::Manifest published = PublishTrainedModel();
  const auto files_before = SnapshotDirectory(store_);
  const Version loaded = ValueOrThrow(LoadLiveVersion(store_));
  EXPECT_EQ(SnapshotDirectory(store_), files_before);
  EXPECT_EQ(loaded.manifest.DebugString(), published.DebugString());
  const Model& trained = trained_.model;
  const ItemMask all_items(trained.heads[0].ranking_index.size());
  for (uint32_t user_index = 0; user_index < trained.dataset.user_ids.size(); user_index += 9) {
    const std::unique_ptr<Scorer> expected = CreateScorer(trained, trained.heads[0], user_index);
    const std::unique_ptr<Scorer> actual =
        CreateScorer(loaded.model, loaded.model.heads[0], std::nullopt,
                     loaded.model.dataset.histories[user_index]);
    ASSERT_EQ(actual->FindTopItems(5, all_items), expected->FindTopItems(5, all_items));
    ASSERT_EQ(actual->PredictRating(DomainItemIndex(3)),
              expected->PredictRating(DomainItemIndex(3)));
  }
}

TEST_F(VersionTest, BaselineHeadHasSameArrayNamesAndLoadsAsBaseline) {
  const v1::Manifest nipt_manifest = PublishTrainedModel();
  for (const char* model_name : {"cmf", "best-sellers"}) {
    SCOPED_TRACE(model_name);
    TrainOptions options = MakeFastTrainOptions();
    options.model = model_name;
    trained_ =
        ValueOrThrow(TrainForTest(MakeSampleDataset({"movies", "music"}, 0.1), {"music"}, options));
    const v1::Manifest manifest = PublishTrainedModel();
    ASSERT_EQ(manifest.arrays_size(), nipt_manifest.arrays_size());
    for (int i = 0; i < manifest.arrays_size(); ++i)
      EXPECT_EQ(manifest.arrays(i).name(), nipt_manifest.arrays(i).name());
    const Version loaded = ValueOrThrow(LoadLiveVersion(store_));
    EXPECT_TRUE(loaded.model.heads[0].is_baseline());
    EXPECT_EQ(ComputeManifest(loaded.model).fingerprint(), manifest.fingerprint());
  }
}

TEST_F(VersionTest, CorruptionIsRejectedOrHasNoEffect) {
  const v1::Manifest published = PublishTrainedModel();
  std::mt19937 random(1);
  int rejected_count = 0;
  for (const auto& [path, original] : SnapshotDirectory(store_)) {
    for (int trial = 0; trial < 12 && !original.empty(); ++trial) {
      std::string corrupted = original;
      if (trial % 3 == 0) {
        corrupted.resize(random() % corrupted.size());
      } else {
        corrupted[random() % corrupted.size()] ^= 0x10;
      }
      std::ofstream(path, std::ios::binary) << corrupted;
      const absl::StatusOr<Version> loaded = LoadLiveVersion(store_);
      rejected_count += loaded.ok() ? 0 : 1;
      ASSERT_TRUE(!loaded.ok() ||
                  ComputeManifest(loaded->model).fingerprint() == published.fingerprint())
          << path;
      std::ofstream(path, std::ios::binary) << original;
    }
  }
  EXPECT_GE(rejected_count, 36);
}

TEST_F(VersionTest, ReportsMissingStoreWithoutCreatingIt) {
  EXPECT_THAT(LoadLiveVersion(store_).status(),
              FailsWith(absl::StatusCode::kNotFound, "does not exist"));
  EXPECT_FALSE(fs::exists(store_));
}

TEST_F(VersionTest, RejectsNewerFormat) {
  v1::Manifest manifest;
  manifest.set_format(kStoreFormat + 1);
  fs::create_directories(store_ / kVersionsDirectory);
  ThrowIfError(
      ValueOrThrow(ArrayWriter::Create(store_ / kVersionsDirectory / "newer")).Finish(manifest));
  EXPECT_THAT(LoadVersion(store_, "newer").status(),
              FailsWith(absl::StatusCode::kFailedPrecondition, "upgrade"));
}

TEST_F(VersionTest, RejectsFilesOfAnotherVersion) {
  fs::rename(store_ / kVersionsDirectory / AddVersion(), store_ / kVersionsDirectory / "renamed");
  EXPECT_THAT(LoadVersion(store_, "renamed").status(),
              FailsWith(absl::StatusCode::kDataLoss, "another version"));
}

}  // namespace
}  // namespace bridgerec
