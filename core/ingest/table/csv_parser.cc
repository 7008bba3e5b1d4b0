#include "core/ingest/table/csv_parser.h"

#include <algorithm>
#include <format>
#include <new>

#include <absl/status/status.h>
#include <absl/strings/str_replace.h>
#include <csv.h>

#include "core/base/status.h"
#include "core/ingest/table/line_reader.h"

namespace bridgerec {
namespace {

constexpr unsigned char kStrictOptions = CSV_STRICT;

std::string_view TrimBlanks(const char* begin, const char* end) {
  while (begin != end && (*begin == ' ' || *begin == '\t')) ++begin;
  while (begin != end && (end[-1] == ' ' || end[-1] == '\t')) --end;
  return {begin, end};
}

}  // namespace

// Parses a row that has quotes, with libcsv.
struct CsvParser::QuotedRowParser {
  explicit QuotedRowParser(char delimiter) {
    csv_init(&parser, kStrictOptions);
    csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
  }
  ~QuotedRowParser() { csv_free(&parser); }

  // Returns the number of bytes of `text` that were consumed before any error.
  size_t Parse(std::string_view text) {
    return csv_parse(
        &parser, text.data(), text.size(),
        [](void* cell, size_t size, void* context) {
          QuotedRowParser& self = *static_cast<QuotedRowParser*>(context);
          if (size > 0) self.cell_text.append(static_cast<const char*>(cell), size);
          self.cell_end_offsets.push_back(self.cell_text.size());
        },
        [](int, void* context) { static_cast<QuotedRowParser*>(context)->row_byte_count = 0; },
        this);
  }

  void DiscardRow() {
    csv_fini(&parser, nullptr, nullptr, nullptr);
    row_byte_count = 0;
  }

  csv_parser parser{};
  std::string cell_text;  // The unquoted cells, concatenated.
  std::vector<size_t> cell_end_offsets;
  size_t row_byte_count = 0;  // Of the input so far; 0 between rows.
};

CsvParser::CsvParser(std::string_view delimiter)
    : delimiter_(delimiter), quoted_row_(std::make_unique<QuotedRowParser>(delimiter[0])) {}

CsvParser::~CsvParser() = default;

absl::StatusOr<bool> CsvParser::ParseLine(std::string_view line) {
  cells_.clear();
  const bool starts_row = quoted_row_->row_byte_count == 0;
  if (starts_row && (delimiter_.size() > 1 || !line.contains('"'))) {
    SplitUnquotedLine(line);
  } else {
    absl::StatusOr<bool> is_complete = ParseQuotedLine(line);
    // Spark escapes a quote inside quotes with a backslash.
    if (starts_row && !is_complete.ok() && line.contains("\\\"")) {
      is_complete = ParseQuotedLine(
          absl::StrReplaceAll({line.data(), line.size()}, {{"\\\\", "\\"}, {"\\\"", "\"\""}}));
    }
    if (!is_complete.value_or(false)) return is_complete;
  }
  width_ = cells_.size();
  while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
  return true;
}

void CsvParser::SplitUnquotedLine(std::string_view line) {
  for (size_t begin = 0; begin <= line.size();) {
    const size_t delimiter_offset =
        delimiter_.size() == 1 ? line.find(delimiter_[0], begin) : line.find(delimiter_, begin);
    const size_t end = std::min(delimiter_offset, line.size());
    cells_.push_back(TrimBlanks(line.data() + begin, line.data() + end));
    begin = end + delimiter_.size();
  }
}

absl::StatusOr<bool> CsvParser::ParseQuotedLine(std::string_view line) {
  QuotedRowParser& row = *quoted_row_;
  if (row.row_byte_count == 0) {
    row.cell_text.clear();
    row.cell_end_offsets.clear();
  }
  row.row_byte_count += line.size() + 1;
  if (row.row_byte_count > kMaxRowBytes) {
    row.DiscardRow();
    return absl::OutOfRangeError(
        std::format("the row is longer than {} bytes; check for an unclosed quote", kMaxRowBytes));
  }
  for (line.remove_prefix(row.Parse(line)); !line.empty(); line.remove_prefix(row.Parse(line))) {
    // Parsed leniently, the cell `"Heroes" single` would consume all rows up to the next quote.
    if (row.parser.quoted != 0) {
      row.DiscardRow();
      return InvalidArgumentError(
          "text follows the quote that closes a cell; inside quotes, write a quote as two");
    }
    // A quote inside an unquoted cell, as in `12" single`, is literal.
    csv_set_opts(&row.parser, 0);
    if (row.Parse(line.substr(0, 1)) != 1) throw std::bad_alloc();
    csv_set_opts(&row.parser, kStrictOptions);
    line.remove_prefix(1);
  }
  row.Parse("\n");
  if (row.row_byte_count > 0) return false;
  size_t begin = 0;
  for (const size_t end : row.cell_end_offsets) {
    cells_.emplace_back(row.cell_text.data() + begin, end - begin);
    begin = end;
  }
  return true;
}

}  // namespace bridgerec
