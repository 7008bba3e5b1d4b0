#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/base/status.h"

namespace bridgerec {

// Owns an open file descriptor. Closing it, on destruction, releases any lock on it.
class FileDescriptor {
 public:
  // Opens `path` with the open(2) `flags`, and mode 0660 if it is created. Returns the errno status
  // on failure.
  static absl::StatusOr<FileDescriptor> Open(const std::filesystem::path& path, int flags);

  FileDescriptor(FileDescriptor&& other) noexcept;
  ~FileDescriptor();

  // Calls flock(2) with `operation`, which blocks unless it includes LOCK_NB.
  absl::Status Lock(int operation) const;

  // Calls fsync(2).
  absl::Status Sync() const;

 private:
  FileDescriptor(std::filesystem::path path, int descriptor);
  absl::Status MakeErrnoStatus(const char* action) const;

  std::filesystem::path path_;
  int descriptor_;
};

// Flushes the file or directory at `path` to disk. Returns the errno status on failure.
absl::Status SyncPath(const std::filesystem::path& path);

// Returns the contents of `path`. Returns NotFound if there is no such file, and the errno status
// if it cannot be opened.
absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path);

// Returns `bytes` preceded by their StableHash as 16 hexadecimal digits.
std::string PrependChecksum(std::string_view bytes);

// Returns the bytes that PrependChecksum was given for the contents of `path`. Fails like ReadFile,
// and with DataLoss if the checksum does not match.
absl::StatusOr<std::string> ReadChecksummedFile(const std::filesystem::path& path);

// Returns a string that changes whenever the file at `path`, or any file below it, changes. Returns
// an empty string if `path` does not exist.
std::string GetFileSignature(const std::filesystem::path& path);

}  // namespace bridgerec
