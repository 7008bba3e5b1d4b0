#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

namespace bridgerec {

// The path that means standard input.
inline constexpr std::string_view kStandardInput = "-";

// Reads a file as UTF-8 without a byte-order mark, decompressing gzip, zstd, xz and bzip2. Its
// errors are InvalidArgument and do not include the path. Not thread-safe.
class InputFile {
 public:
  // Opens `path`. `encoding` applies to a file without a byte-order mark; empty means UTF-8. Fails
  // if the file cannot be read, or with an EncodingRemedy if `encoding` is unknown.
  static absl::StatusOr<InputFile> Open(const std::string& path, const std::string& encoding);

  InputFile(InputFile&&) noexcept;
  ~InputFile();

  // Returns the next chunk, which is valid until the next call, or an empty one at the end of the
  // file. Fails if it cannot be read or decompressed, or with an EncodingRemedy if it cannot be
  // decoded.
  absl::StatusOr<std::string_view> ReadChunk();

 private:
  struct Stream;
  InputFile();

  std::unique_ptr<Stream> stream_;
};

// Returns the files below `path` in order of name if it is a directory, and otherwise `path`
// itself. Skips names that begin with a dot or an underscore, such as _SUCCESS. Returns
// InvalidArgument if the directory cannot be read or has no other files.
absl::StatusOr<std::vector<std::string>> ListPartFiles(const std::string& path);

}  // namespace bridgerec
