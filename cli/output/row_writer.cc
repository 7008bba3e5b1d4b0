#include "cli/output/row_writer.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <format>
#include <iterator>
#include <ranges>
#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <nlohmann/json.hpp>

#include "core/base/number_format.h"
#include "core/base/status.h"
#include "core/base/string_util.h"
#include "core/ingest/table/csv_text.h"

namespace bridgerec {
namespace {

using Format = RowWriter::Format;
using Json = nlohmann::ordered_json;

// Separates the buffered cells of a table, in which control characters are replaced by spaces.
constexpr char kTableCellSeparator = '\x1F';

// Appends a cell of a CSV file or a table to `buffer`.
struct TextCellAppender {
  void operator()(std::string_view text) const {
    if (format == Format::kCsv) {
      buffer += FormatCsvCell(text);
    } else {
      std::ranges::replace_copy_if(text, std::back_inserter(buffer), absl::ascii_iscntrl, ' ');
    }
  }
  void operator()(std::optional<float> value) const {
    if (!value) return;
    buffer +=
        format == Format::kTable ? std::format("{:.4f}", *value) : FormatShortestDecimal(*value);
  }
  void operator()(int64_t value) const { buffer += std::to_string(value); }
  void operator()(bool value) const { buffer += value ? "true" : "false"; }
  void operator()(const Json* value) const { (*this)(std::string_view(value->dump())); }

  Format format;
  std::string& buffer;
};

// Converts a cell to JSON.
struct JsonCellConverter {
  Json operator()(std::optional<float> value) const {
    if (!value) return nullptr;
    const double widened = WidenShortestDecimal(*value);
    // nlohmann would write a whole number as 4.0.
    const bool is_integer = std::abs(widened) < 1e15 && widened == std::trunc(widened);
    return is_integer ? Json(static_cast<int64_t>(widened)) : Json(widened);
  }
  Json operator()(const Json* value) const { return *value; }
  Json operator()(auto value) const { return value; }
};

// Returns the buffered `table_rows` aligned under `column_names`, without the empty columns.
std::string AlignTable(std::vector<std::string> column_names, const std::string& table_rows) {
  std::vector<std::vector<std::string>> rows = {std::move(column_names)};
  for (const absl::string_view line : absl::StrSplit(table_rows, '\n', absl::SkipEmpty())) {
    rows.push_back(absl::StrSplit(line, kTableCellSeparator));
  }
  for (ptrdiff_t column_index = std::ssize(rows[0]); column_index-- > 0 && rows.size() > 1;) {
    const auto is_empty = [&](const auto& row) { return row[column_index].empty(); };
    if (!std::ranges::all_of(rows | std::views::drop(1), is_empty)) continue;
    for (std::vector<std::string>& row : rows) row.erase(row.begin() + column_index);
  }
  return FormatTable(rows);
}

}  // namespace

RowWriter::RowWriter(std::unique_ptr<AtomicFileWriter> file, Format format,
                     std::vector<std::string> column_names)
    : file_(std::move(file)), format_(format), column_names_(std::move(column_names)) {}

absl::StatusOr<RowWriter> RowWriter::Open(const std::string& path, Format format,
                                          std::vector<std::string> column_names) {
  ASSIGN_OR_RETURN(std::unique_ptr<AtomicFileWriter> file, AtomicFileWriter::Open(path));
  return RowWriter(std::move(file), format, std::move(column_names));
}

absl::StatusOr<RowWriter> RowWriter::OpenStdout(bool as_json,
                                                std::vector<std::string> column_names) {
  return Open("", as_json ? Format::kJson : Format::kTable, std::move(column_names));
}

void RowWriter::WriteRow(std::initializer_list<Cell> cells) {
  std::string row;
  FormatRow(cells, row);
  WriteFormattedRows(row);
}

void RowWriter::FormatRow(std::initializer_list<Cell> cells, std::string& buffer) const {
  if (format_ == Format::kJson) {
    FormatJsonRow(cells, buffer);
    return;
  }
  const char separator = format_ == Format::kTable ? kTableCellSeparator : ',';
  bool is_first = true;
  for (const auto& [name, cell] : std::views::zip(column_names_, cells)) {
    if (name.empty()) continue;
    if (!std::exchange(is_first, false)) buffer += separator;
    std::visit(TextCellAppender{format_, buffer}, cell);
  }
  buffer += '\n';
}

void RowWriter::FormatJsonRow(std::initializer_list<Cell> cells, std::string& buffer) const {
  Json row = Json::object();
  auto& members = row.get_ref<Json::object_t&>();
  members.reserve(cells.size());
  for (const auto& [name, cell] : std::views::zip(column_names_, cells)) {
    if (!name.empty()) members.emplace_back(name, std::visit(JsonCellConverter(), cell));
  }
  buffer += ",\n";
  buffer += row.dump();
}

void RowWriter::WriteFormattedRows(std::string_view rows) {
  if (format_ == Format::kTable) {
    table_rows_ += rows;
    return;
  }
  if (rows.empty()) return;
  // The header waits for the first row, so that a run that fails at once prints nothing.
  if (!std::exchange(has_rows_, true)) {
    file_->Write(format_ == Format::kJson ? "[" : FormatCsvHeader());
    if (format_ == Format::kJson) rows.remove_prefix(1);  // The comma before the first element.
  }
  file_->Write(rows);
}

absl::Status RowWriter::Commit() {
  if (format_ == Format::kTable) file_->Write(AlignTable(ListWrittenColumns(), table_rows_));
  if (format_ == Format::kJson) file_->Write(has_rows_ ? "\n]\n" : "[]\n");
  if (format_ == Format::kCsv && !has_rows_) file_->Write(FormatCsvHeader());
  return file_->Commit();
}

std::vector<std::string> RowWriter::ListWrittenColumns() const {
  std::vector<std::string> names = column_names_;
  std::erase(names, "");
  return names;
}

std::string RowWriter::FormatCsvHeader() const {
  return JoinStrings(ListWrittenColumns(), ",") + '\n';
}

}  // namespace bridgerec
