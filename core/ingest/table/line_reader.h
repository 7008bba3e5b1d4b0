#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <absl/status/status.h>

#include "core/ingest/table/input_file.h"

namespace bridgerec {

inline constexpr size_t kMaxRowBytes = size_t{1} << 20;

// Splits a file into lines that end in LF, CRLF or CR. Not thread-safe.
class LineReader {
 public:
  explicit LineReader(InputFile file) : file_(std::move(file)) {}

  // Returns the next line without its ending, valid until the next call. Returns nullopt at the end
  // of the file, and after an error, which status() then has.
  std::optional<std::string_view> ReadLine();

  // Returns the first lines without consuming them: up to `nonempty_line_count` that are not empty,
  // within about kMaxRowBytes. It must be called before ReadLine.
  std::vector<std::string> PeekLines(size_t nonempty_line_count);

  // Returns the error of InputFile, InvalidArgument after a line longer than kMaxRowBytes, or OK.
  const absl::Status& status() const { return status_; }

  // Returns the 1-based number of the last line read.
  size_t line_number() const { return line_number_; }

  // Returns true if the last line read had no line ending.
  bool is_line_unterminated() const { return is_line_unterminated_; }

 private:
  // Discards the consumed bytes, unless peeking, and appends a chunk or sets is_at_end_.
  void FillBuffer();

  // Returns the offset of the next `byte` in buffer_, or its size. The search resumes at
  // `search_offset` and updates it.
  size_t FindByte(char byte, size_t& search_offset) const;

  InputFile file_;
  absl::Status status_;
  std::string buffer_;
  size_t line_offset_ = 0;
  size_t lf_search_offset_ = 0;
  size_t cr_search_offset_ = 0;
  size_t line_number_ = 0;
  bool is_peeking_ = false;
  bool is_at_end_ = false;
  bool is_line_unterminated_ = false;
};

}  // namespace bridgerec
