#include "core/store/writer.h"

#include <csignal>
#include <filesystem>
#include <memory>
#include <string>

#include <absl/functional/function_ref.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "core/store/publish.h"
#include "core/store/store.h"
#include "core/store/version.h"
#include "tests/core/store/store_fixture.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

namespace fs = std::filesystem;

using StoreWriterTest = StoreFixture;

// Returns the result of `action`, which runs with a file size limit of 20,000 bytes.
absl::Status RunWithFileSizeLimit(absl::FunctionRef<absl::Status()> action) {
  rlimit original_limit{};
  getrlimit(RLIMIT_FSIZE, &original_limit);
  const rlimit small_limit{20'000, original_limit.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small_limit);
  absl::Status status = action();
  setrlimit(RLIMIT_FSIZE, &original_limit);
  return status;
}

TEST_F(StoreWriterTest, NewVersionBecomesLiveAndLeavesOldVersionUnchanged) {
  const fs::path first_directory = store_ / "versions" / AddVersion();
  const auto files_before = SnapshotDirectory(first_directory);
  fs::create_directories(store_ / "bridgerec-staging/version");
  temp_directory_.WriteFile("store/bridgerec-staging/version/CURRENT", "left by a crashed writer");
  const std::string second_name = AddVersion();
  EXPECT_EQ(ValueOrThrow(LoadLiveVersion(store_)).manifest.version(), second_name);
  EXPECT_EQ(SnapshotDirectory(first_directory), files_before);
  EXPECT_FALSE(fs::exists(store_ / "bridgerec-staging"));
}

TEST_F(StoreWriterTest, FailedPublishLeavesStoreUnchanged) {
  AddVersion();
  const auto files_before = SnapshotDirectory(store_);
  const absl::Status status = RunWithFileSizeLimit(
      [&] { return PublishModel(store_, trained_.model, trained_.record).status(); });
  EXPECT_THAT(status, FailsWith(absl::StatusCode::kUnavailable, "File too large"));
  EXPECT_EQ(SnapshotDirectory(store_), files_before);
}

TEST_F(StoreWriterTest, FailedReplaceKeepsOldFileAndCanBeRetried) {
  const std::unique_ptr<StoreWriter> writer = ValueOrThrow(StoreWriter::OpenOrCreate(store_));
  ThrowIfError(writer->ReplaceFile(kCatalogFile, "old"));
  const auto files_before = SnapshotDirectory(store_);
  const absl::Status status = RunWithFileSizeLimit(
      [&] { return writer->ReplaceFile(kCatalogFile, std::string(30'000, 'x')); });
  EXPECT_THAT(status.ToString(), ::testing::HasSubstr("File too large"));
  EXPECT_EQ(SnapshotDirectory(store_), files_before);
  ThrowIfError(writer->ReplaceFile(kCatalogFile, "new"));
  EXPECT_EQ(ReadFileOrEmpty(store_ / kCatalogFile), "new");
}

TEST_F(StoreWriterTest, OnlyOwnerAndGroupCanRead) {
  for (const mode_t mask : {0000, 0077}) {
    fs::remove_all(store_);
    const mode_t original_mask = umask(mask);
    AddVersion();
    ThrowIfError(OpenWriter()->ReplaceFile(kCatalogFile, ""));
    umask(original_mask);
    for (const auto& [path, contents] : SnapshotDirectory(temp_directory_ / "")) {
      const fs::perms permissions = fs::status(path).permissions();
      EXPECT_EQ(permissions & fs::perms::others_all, fs::perms::none) << path;
      const fs::perms expected = fs::perms::group_read |
                                 (fs::is_directory(path) ? fs::perms::group_exec : fs::perms::none);
      if (path != store_ / "LOCK") {
        EXPECT_EQ(permissions & expected, expected) << path;
      }
    }
  }
}

TEST(CheckWritableTest, RejectsNonDirectoryAndDirectoryWithOtherData) {
  const TempDirectory temp_directory;
  EXPECT_THAT(CheckWritable(temp_directory.WriteFile("file", "") + "/store"),
              FailsWith(absl::StatusCode::kFailedPrecondition, "not a writable directory"));
  EXPECT_THAT(CheckWritable(temp_directory / ""),
              FailsWith(absl::StatusCode::kFailedPrecondition, "not a store"));
}

}  // namespace
}  // namespace bridgerec
