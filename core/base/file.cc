#include "core/base/file.h"

#include <cerrno>
#include <fstream>
#include <sstream>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/hash.h"

namespace bridgerec {
namespace {

namespace fs = std::filesystem;

constexpr size_t kChecksumBytes = 16;

std::string ComputeChecksum(std::string_view bytes) {
  return std::format("{:016x}", StableHash(bytes));
}

}  // namespace

FileDescriptor::FileDescriptor(fs::path path, int descriptor)
    : path_(std::move(path)), descriptor_(descriptor) {}

FileDescriptor::FileDescriptor(FileDescriptor&& other) noexcept
    : path_(std::move(other.path_)), descriptor_(std::exchange(other.descriptor_, -1)) {}

FileDescriptor::~FileDescriptor() {
  if (descriptor_ >= 0) close(descriptor_);
}

absl::StatusOr<FileDescriptor> FileDescriptor::Open(const fs::path& path, int flags) {
  FileDescriptor file(path, open(path.c_str(), flags | O_CLOEXEC, 0660));
  if (file.descriptor_ < 0) return file.MakeErrnoStatus("open");
  return file;
}

absl::Status FileDescriptor::Lock(int operation) const {
  return flock(descriptor_, operation) == 0 ? absl::OkStatus() : MakeErrnoStatus("lock");
}

absl::Status FileDescriptor::Sync() const {
  return fsync(descriptor_) == 0 ? absl::OkStatus() : MakeErrnoStatus("sync");
}

absl::Status FileDescriptor::MakeErrnoStatus(const char* action) const {
  const int error = errno;
  return absl::ErrnoToStatus(error, std::format("cannot {} {}", action, path_.string()));
}

absl::Status SyncPath(const fs::path& path) {
  ASSIGN_OR_RETURN(const FileDescriptor file, FileDescriptor::Open(path, O_RDONLY));
  return file.Sync();
}

absl::StatusOr<std::string> ReadFile(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (const int error = errno; !file)
    return absl::ErrnoToStatus(error, "cannot read " + path.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

std::string PrependChecksum(std::string_view bytes) { return ComputeChecksum(bytes).append(bytes); }

absl::StatusOr<std::string> ReadChecksummedFile(const fs::path& path) {
  ASSIGN_OR_RETURN(std::string bytes, ReadFile(path));
  if (bytes.size() < kChecksumBytes ||
      !bytes.starts_with(ComputeChecksum(std::string_view(bytes).substr(kChecksumBytes)))) {
    return absl::DataLossError(std::format("{} fails its checksum", path.string()));
  }
  bytes.erase(0, kChecksumBytes);
  return bytes;
}

std::string GetFileSignature(const fs::path& path) {
  struct stat metadata{};
  if (stat(path.c_str(), &metadata) != 0) return "";
  std::string signature = std::format("{} {} {}.{};", metadata.st_ino, metadata.st_size,
                                      metadata.st_ctim.tv_sec, metadata.st_ctim.tv_nsec);
  std::error_code error;
  for (fs::directory_iterator entry(path, error), end; !error && entry != end;
       entry.increment(error)) {
    signature += GetFileSignature(entry->path());
  }
  return signature;
}

}  // namespace bridgerec
