#include "core/store/writer.h"

#include <format>
#include <system_error>
#include <utility>
#include <vector>

#include <absl/functional/function_ref.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "bridgerec/v1/store.pb.h"
#include "core/base/atomic_file_writer.h"
#include "core/base/status.h"
#include "core/store/array_file.h"
#include "core/store/store.h"
#include "core/store/version_database.h"

namespace bridgerec {
namespace {

namespace fs = std::filesystem;

// Calls `action`, and returns Unavailable if it throws a filesystem_error.
absl::Status CatchFilesystemError(absl::FunctionRef<void()> action) {
  try {
    action();
    return absl::OkStatus();
  } catch (const fs::filesystem_error& error) {
    return absl::UnavailableError(error.what());
  }
}

// Lets the group read `path` and denies all access to others, whatever the umask, because a store
// holds users' histories.
void SetStorePermissions(const fs::path& path) {
  const fs::perms search = fs::is_directory(path) ? fs::perms::group_exec : fs::perms::none;
  fs::permissions(path, (fs::status(path).permissions() | fs::perms::group_read | search) &
                            ~fs::perms::others_all);
}

void CreateStoreDirectory(const fs::path& path) {
  if (fs::create_directories(path)) SetStorePermissions(path);
}

}  // namespace

absl::Status CheckWritable(const fs::path& store) {
  std::error_code error;
  fs::path existing_ancestor = fs::absolute(store, error);
  while (existing_ancestor.has_relative_path() && !fs::exists(existing_ancestor, error))
    existing_ancestor = existing_ancestor.parent_path();
  if (!fs::is_directory(existing_ancestor, error) ||
      access(existing_ancestor.c_str(), W_OK | X_OK) != 0) {
    return absl::FailedPreconditionError(
        std::format("cannot write a store at {}: {} is not a writable directory", store.string(),
                    existing_ancestor.string()));
  }
  for (const fs::path& entry : fs::directory_iterator(store, error)) {
    // A new volume may already contain lost+found and hidden files.
    const std::string name = entry.filename();
    if (name == "lost+found" || name.starts_with('.') ||
        fs::exists(store / kVersionsDirectory, error)) {
      continue;
    }
    return absl::FailedPreconditionError(std::format(
        "{} holds other data and is not a store; choose a new or empty directory", store.string()));
  }
  return absl::OkStatus();
}

StoreWriter::StoreWriter(fs::path store, FileDescriptor lock)
    : store_(std::move(store)),
      staging_directory_(store_ / "bridgerec-staging"),
      lock_(std::move(lock)) {}

StoreWriter::~StoreWriter() {
  std::error_code ignored_error;  // The next writer deletes what remains.
  fs::remove_all(staging_directory_, ignored_error);
}

absl::StatusOr<std::unique_ptr<StoreWriter>> StoreWriter::OpenOrCreate(const fs::path& store) {
  RETURN_IF_ERROR(CheckWritable(store));
  RETURN_IF_ERROR(CatchFilesystemError([&] {
    CreateStoreDirectory(store);
    CreateStoreDirectory(store / kVersionsDirectory);
  }));
  return Open(store);
}

absl::StatusOr<std::unique_ptr<StoreWriter>> StoreWriter::Open(const fs::path& store) {
  if (GetFileSignature(store / kVersionsDirectory).empty()) {
    return absl::NotFoundError(
        std::format("{} is not a store; `bridgerec train` creates one", store.string()));
  }
  ASSIGN_OR_RETURN(FileDescriptor lock, FileDescriptor::Open(store / "LOCK", O_RDWR | O_CREAT));
  RETURN_IF_ERROR(lock.Lock(LOCK_EX));
  std::unique_ptr<StoreWriter> writer(new StoreWriter(store, std::move(lock)));
  RETURN_IF_ERROR(CatchFilesystemError([&] {
    fs::remove_all(writer->staging_directory_);
    CreateStoreDirectory(writer->staging_directory_);
  }));
  return writer;
}

absl::Status StoreWriter::SyncParentDirectories(const fs::path& destination) const {
  RETURN_IF_ERROR(SyncPath(destination.parent_path()));
  return SyncPath(store_);
}

absl::Status StoreWriter::ReplaceFile(const std::string& relative_path,
                                      std::string_view bytes) const {
  const fs::path staged_path = staging_directory_ / "file";
  const fs::path destination = store_ / relative_path;
  ASSIGN_OR_RETURN(const std::unique_ptr<AtomicFileWriter> file,
                   AtomicFileWriter::OpenWithTemporaryPath(destination, staged_path));
  RETURN_IF_ERROR(CatchFilesystemError([&] {
    SetStorePermissions(staged_path);
    CreateStoreDirectory(destination.parent_path());
  }));
  file->Write(bytes);
  RETURN_IF_ERROR(file->Commit());
  return SyncParentDirectories(destination);
}

absl::Status StoreWriter::RemovePath(const fs::path& relative_path) const {
  const fs::path path = store_ / relative_path;
  RETURN_IF_ERROR(CatchFilesystemError([&] {
    if (!fs::exists(path)) return;
    fs::rename(path, staging_directory_ / "removed");
    fs::remove_all(staging_directory_ / "removed");
  }));
  return SyncPath(path.parent_path());
}

absl::Status StoreWriter::AddVersion(const Model& model, v1::Manifest& manifest) const {
  const fs::path staged_directory = staging_directory_ / "version";
  const fs::path destination = store_ / kVersionsDirectory / manifest.version();
  RETURN_IF_ERROR(WriteVersion(staged_directory, model, manifest));
  RETURN_IF_ERROR(ArrayReader::Open(staged_directory).status());
  std::vector<fs::path> staged_paths;
  RETURN_IF_ERROR(CatchFilesystemError([&] {
    staged_paths.assign(fs::directory_iterator(staged_directory), {});
    staged_paths.push_back(staged_directory);
    for (const fs::path& path : staged_paths) SetStorePermissions(path);
    CreateStoreDirectory(destination.parent_path());
  }));
  for (const fs::path& path : staged_paths) RETURN_IF_ERROR(SyncPath(path));
  RETURN_IF_ERROR(CatchFilesystemError([&] { fs::rename(staged_directory, destination); }));
  return SyncParentDirectories(destination);
}

}  // namespace bridgerec
