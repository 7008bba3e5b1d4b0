#include "core/base/atomic_file_writer.h"

#include <cerrno>
#include <format>
#include <utility>

#include <unistd.h>

namespace bridgerec {
namespace {

namespace fs = std::filesystem;

absl::Status MakeWriteError(int error_number, const fs::path& path) {
  return absl::ErrnoToStatus(
      error_number,
      std::format("cannot write {}", path.empty() ? "standard output" : path.string()));
}

}  // namespace

AtomicFileWriter::AtomicFileWriter(fs::path path, fs::path temporary_path, std::FILE* file)
    : path_(std::move(path)), temporary_path_(std::move(temporary_path)), file_(file) {}

absl::StatusOr<std::unique_ptr<AtomicFileWriter>> AtomicFileWriter::Open(const fs::path& path) {
  std::error_code error;
  if (path.empty() || fs::equivalent(path, "/dev/stdout", error))
    return std::unique_ptr<AtomicFileWriter>(new AtomicFileWriter({}, {}, stdout));

  const fs::file_status old_status = fs::status(path, error);
  const bool is_regular_file = fs::is_regular_file(old_status);
  // A pipe or a device cannot be replaced by renaming.
  if (fs::exists(old_status) && !is_regular_file) {
    std::FILE* const file = std::fopen(path.c_str(), "we");
    if (file == nullptr) return MakeWriteError(errno, path);
    return std::unique_ptr<AtomicFileWriter>(new AtomicFileWriter(path, {}, file));
  }

  const fs::path destination = is_regular_file ? fs::canonical(path, error) : path;
  const fs::path temporary_path = std::format("{}.{}.partial", destination.string(), getpid());
  ASSIGN_OR_RETURN(std::unique_ptr<AtomicFileWriter> writer,
                   OpenWithTemporaryPath(destination, temporary_path));
  if (is_regular_file) fs::permissions(temporary_path, old_status.permissions(), error);
  return writer;
}

absl::StatusOr<std::unique_ptr<AtomicFileWriter>> AtomicFileWriter::OpenWithTemporaryPath(
    const fs::path& path, const fs::path& temporary_path) {
  std::FILE* const file = std::fopen(temporary_path.c_str(), "wxe");
  if (file == nullptr) return MakeWriteError(errno, path);
  return std::unique_ptr<AtomicFileWriter>(new AtomicFileWriter(path, temporary_path, file));
}

AtomicFileWriter::~AtomicFileWriter() {
  if (file_ != nullptr && file_ != stdout) std::fclose(file_);
  if (!temporary_path_.empty()) std::remove(temporary_path_.c_str());
}

void AtomicFileWriter::Write(std::string_view bytes) {
  if (write_errno_ != 0 || bytes.empty()) return;
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) write_errno_ = errno;
}

absl::Status AtomicFileWriter::Commit() {
  if (write_errno_ != 0) return MakeWriteError(write_errno_, path_);
  if (std::fflush(file_) != 0) return MakeWriteError(errno, path_);
  if (temporary_path_.empty()) return absl::OkStatus();
  if (fsync(fileno(file_)) != 0 || std::fclose(std::exchange(file_, nullptr)) != 0 ||
      std::rename(temporary_path_.c_str(), path_.c_str()) != 0) {
    return MakeWriteError(errno, path_);
  }
  temporary_path_.clear();
  return absl::OkStatus();
}

}  // namespace bridgerec
