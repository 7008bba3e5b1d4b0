#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

#include "core/base/status.h"

namespace bridgerec {

// Replaces a file atomically: it writes a temporary file, which Commit syncs and renames over the
// destination. Destroying it before a successful Commit deletes the temporary file and leaves the
// destination unchanged. Not thread-safe.
class AtomicFileWriter {
 public:
  // Opens a destination that the user named. The temporary file is beside `path`, or beside its
  // target if it is a symbolic link, and takes the permissions of the file that it replaces. An
  // empty `path` means standard output; that, a pipe or a device is written directly.
  static absl::StatusOr<std::unique_ptr<AtomicFileWriter>> Open(const std::filesystem::path& path);

  // Opens `path` for replacement through `temporary_path`, which must not exist and must be on the
  // same file system. Returns the errno status if it cannot be created.
  static absl::StatusOr<std::unique_ptr<AtomicFileWriter>> OpenWithTemporaryPath(
      const std::filesystem::path& path, const std::filesystem::path& temporary_path);

  AtomicFileWriter(const AtomicFileWriter&) = delete;
  AtomicFileWriter& operator=(const AtomicFileWriter&) = delete;
  ~AtomicFileWriter();

  // Appends `bytes`. After a failure it does nothing, and Commit returns the error.
  void Write(std::string_view bytes);

  // Flushes, syncs, closes and renames the file; call it once, last. A destination that is written
  // directly is only flushed. Returns the first errno status of any step or earlier Write. It does
  // not sync the directory; call SyncPath if the rename must survive a power loss.
  absl::Status Commit();

 private:
  AtomicFileWriter(std::filesystem::path path, std::filesystem::path temporary_path,
                   std::FILE* file);

  std::filesystem::path path_;
  std::filesystem::path temporary_path_;  // Empty when writing directly, and after Commit.
  std::FILE* file_;
  int write_errno_ = 0;
};

}  // namespace bridgerec
