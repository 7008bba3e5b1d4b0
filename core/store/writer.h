#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include <absl/status/status.h>
#include <absl/status/statusor.h>

#include "core/base/file.h"

namespace bridgerec {

struct Model;

namespace v1 {
class Manifest;
}  // namespace v1

// Returns FailedPrecondition if `store` is not writable, or holds other data and is not a store. It
// changes nothing, so a wrong path can be detected before training.
absl::Status CheckWritable(const std::filesystem::path& store);

// Holds the exclusive write lock of a store for its lifetime. Each change is made in a staging
// directory, synced and renamed, so it is atomic whenever the process dies. A failed file operation
// returns Unavailable or the errno status. Not thread-safe.
class StoreWriter {
 public:
  // Opens `store`, after waiting for any other writer, and deletes the staging files of a writer
  // that crashed. Returns NotFound if `store` is not a store.
  static absl::StatusOr<std::unique_ptr<StoreWriter>> Open(const std::filesystem::path& store);

  // Creates `store` if it does not exist, and opens it. Also fails like CheckWritable.
  static absl::StatusOr<std::unique_ptr<StoreWriter>> OpenOrCreate(
      const std::filesystem::path& store);

  ~StoreWriter();

  const std::filesystem::path& store() const { return store_; }

  // Creates or replaces the file at `relative_path` in the store, with `bytes` as its contents.
  absl::Status ReplaceFile(const std::string& relative_path, std::string_view bytes) const;

  // Deletes the file or directory at `relative_path` in the store, if it exists.
  absl::Status RemovePath(const std::filesystem::path& relative_path) const;

  // Adds `model` as the version manifest.version(), without making it live. Completes `manifest` as
  // WriteVersion does.
  absl::Status AddVersion(const Model& model, v1::Manifest& manifest) const;

 private:
  StoreWriter(std::filesystem::path store, FileDescriptor lock);

  // Makes a rename to `destination`, and the creation of its parent directory, durable.
  absl::Status SyncParentDirectories(const std::filesystem::path& destination) const;

  std::filesystem::path store_;
  std::filesystem::path staging_directory_;
  FileDescriptor lock_;
};

}  // namespace bridgerec
