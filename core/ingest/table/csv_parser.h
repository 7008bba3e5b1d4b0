#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

namespace bridgerec {

// Splits lines into the cells of a row. A quoted cell may span several lines. Not thread-safe.
class CsvParser {
 public:
  // `delimiter` must not be empty. If it has several characters, such as "::", quotes are literal.
  explicit CsvParser(std::string_view delimiter);
  ~CsvParser();

  // Parses `line`, which has no line ending, and returns true if it completes a row. Returns
  // InvalidArgument if text follows a closing quote, and OutOfRange if the row exceeds
  // kMaxRowBytes. After an error the next line starts a new row.
  absl::StatusOr<bool> ParseLine(std::string_view line);

  // Returns the cells of the completed row, without trailing empty cells. They are valid until the
  // next ParseLine, and no longer than the row's last line.
  std::span<const std::string_view> cells() const { return cells_; }

  // Returns the number of cells in the completed row, trailing empty cells included.
  size_t width() const { return width_; }

 private:
  struct QuotedRowParser;

  void SplitUnquotedLine(std::string_view line);
  absl::StatusOr<bool> ParseQuotedLine(std::string_view line);

  std::string delimiter_;
  std::unique_ptr<QuotedRowParser> quoted_row_;
  std::vector<std::string_view> cells_;
  size_t width_ = 0;
};

}  // namespace bridgerec
