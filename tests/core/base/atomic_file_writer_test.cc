#include "core/base/atomic_file_writer.h"

#include <filesystem>
#include <string>

#include <gmock/gmock.h>

#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

namespace fs = std::filesystem;

TEST(AtomicFileWriterTest, ReplacesFileOnlyOnCommit) {
  const TempDirectory directory;
  const std::string path = directory.WriteFile("out.csv", "old");
  const auto snapshot = SnapshotDirectory(directory / "");
  ValueOrThrow(AtomicFileWriter::Open(path))->Write("abandoned");
  EXPECT_EQ(SnapshotDirectory(directory / ""), snapshot);

  const auto writer = ValueOrThrow(AtomicFileWriter::Open(path));
  writer->Write("new");
  ThrowIfError(writer->Commit());
  EXPECT_EQ(ReadFileOrEmpty(path), "new");
}

TEST(AtomicFileWriterTest, ReportsFullDisk) {
  const auto writer = ValueOrThrow(AtomicFileWriter::Open("/dev/full"));
  writer->Write("text");
  EXPECT_THAT(writer->Commit(), FailsWith(absl::StatusCode::kResourceExhausted, "/dev/full"));
}

TEST(AtomicFileWriterTest, ReplacesTargetOfSymbolicLinkAndKeepsItsPermissions) {
  const TempDirectory directory;
  const std::string target = directory.WriteFile("target", "old");
  constexpr fs::perms kOwnerOnly = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(target, kOwnerOnly);
  fs::create_symlink(target, directory / "link");

  const auto writer = ValueOrThrow(AtomicFileWriter::Open(directory / "link"));
  writer->Write("new");
  ThrowIfError(writer->Commit());
  EXPECT_TRUE(fs::is_symlink(directory / "link"));
  EXPECT_EQ(ReadFileOrEmpty(target), "new");
  EXPECT_EQ(fs::status(target).permissions(), kOwnerOnly);
}

TEST(AtomicFileWriterTest, DoesNotOverwriteExistingTemporaryFile) {
  const TempDirectory directory;
  const std::string temporary_path = directory.WriteFile("temporary", "in use");
  EXPECT_THAT(AtomicFileWriter::OpenWithTemporaryPath(directory / "out", temporary_path).status(),
              FailsWith(absl::StatusCode::kAlreadyExists, directory / "out"));
  EXPECT_EQ(ReadFileOrEmpty(temporary_path), "in use");
}

}  // namespace
}  // namespace bridgerec
