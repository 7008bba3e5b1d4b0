#include "core/ingest/table/table.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/status.h"
#include "core/base/string_util.h"
#include "core/ingest/table/csv_dialect.h"
#include "core/ingest/table/csv_parser.h"
#include "core/ingest/table/file_format.h"
#include "core/ingest/table/input_file.h"
#include "core/ingest/table/json_lines.h"
#include "core/ingest/table/line_reader.h"
#include "core/ingest/table/remedy.h"

namespace bridgerec {
namespace {

constexpr size_t kSampleLineCount = 50;

// Concatenated exports repeat the header, byte-order mark included.
bool IsRepeatedHeader(std::span<const std::string_view> cells, const ColumnMapping& mapping) {
  return mapping.has_header &&
         std::ranges::equal(
             cells, mapping.header_names, [](std::string_view cell, std::string_view name) {
               return cell.substr(cell.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0) ==
                      name;
             });
}

// Reads the part files of one table, in order.
class TableReader {
 public:
  TableReader(const Schema& schema, const TableOptions& options, RowVisitor visit_row)
      : schema_(schema), options_(options), visit_row_(visit_row) {}

  absl::Status ReadPart(const std::string& path) {
    absl::StatusOr<InputFile> file = InputFile::Open(path, options_.encoding);
    if (!file.ok()) return AnnotateStatus(path, file.status());
    LineReader lines(*std::move(file));
    const std::vector<std::string> sample_lines = lines.PeekLines(kSampleLineCount);
    const absl::StatusOr<FileFormat> format = DetectFileFormat(sample_lines);
    if (!format.ok()) return AnnotateStatus(path, format.status());
    RETURN_IF_ERROR(AnnotateStatus(path, lines.status()));
    if (*format == FileFormat::kBlank) return absl::OkStatus();
    ++report_.part_count;
    RETURN_IF_ERROR(*format == FileFormat::kJsonLines ? ReadJsonLines(path, sample_lines, lines)
                                                      : ReadCsv(path, sample_lines, lines));
    return AnnotateStatus(path, lines.status());
  }

  const TableReport& report() const { return report_; }

 private:
  // Counts the row and returns OK if `cause` may be skipped. Otherwise returns it as
  // InvalidArgument with its location.
  absl::Status HandleRowError(const absl::Status& cause, const std::string& path,
                              size_t line_number) {
    const auto make_error = [&] {
      return WithRemediesOf(InvalidArgumentError("{}:{}: {}", path, line_number, GetMessage(cause)),
                            cause);
    };
    if (!absl::IsInvalidArgument(cause) || !options_.skip_bad_rows) return make_error();
    if (report_.bad_row_count++ == 0) report_.first_bad_row_error = make_error();
    return absl::OkStatus();
  }

  absl::Status VisitCsvRow(const CsvParser& parser, const std::string& path, size_t line_number,
                           bool is_unterminated) const {
    const ColumnMapping& mapping = dialect_->column_mapping;
    const size_t column_count = mapping.header_names.size();
    const std::span<const std::string_view> cells = parser.cells();
    if (cells.empty() || IsRepeatedHeader(cells, mapping)) return absl::OkStatus();
    if (cells.size() > column_count) {
      return InvalidArgumentError(
          "the row has {} cells and the {} {}; put quotes around a cell that contains {}",
          cells.size(), mapping.has_header ? "header" : "first rows", column_count,
          QuoteForMessage(dialect_->delimiter));
    }
    if (is_unterminated && parser.width() < std::min(column_count, previous_row_width_)) {
      return InvalidArgumentError("the last row ends after {} cells; the file may be truncated",
                                  parser.width());
    }
    return visit_row_(Row(mapping, cells, path, line_number));
  }

  absl::Status ReadCsv(const std::string& path, std::span<const std::string> sample_lines,
                       LineReader& lines) {
    absl::StatusOr<CsvDialect> dialect =
        DetectCsvDialect(sample_lines, schema_, options_.column_choices, dialect_);
    if (!dialect.ok()) return AnnotateStatus(path, dialect.status());
    dialect_ = *std::move(dialect);
    report_.column_mapping = dialect_->column_mapping;
    CsvParser parser(dialect_->delimiter);
    size_t row_line_number = dialect_->first_line_number;  // Where the current row starts.
    while (const std::optional<std::string_view> line = lines.ReadLine()) {
      if (lines.line_number() < row_line_number) continue;
      const absl::StatusOr<bool> is_complete = parser.ParseLine(*line);
      if (is_complete.ok() && !*is_complete) continue;
      absl::Status status = is_complete.ok() ? VisitCsvRow(parser, path, row_line_number,
                                                           lines.is_line_unterminated())
                                             : is_complete.status();
      // The lines inside an unclosed quote may be valid rows, so this error is never skipped.
      if (!is_complete.ok() && lines.line_number() > row_line_number) {
        status = absl::DataLossError(status.message());
      }
      if (!status.ok()) RETURN_IF_ERROR(HandleRowError(status, path, row_line_number));
      row_line_number = lines.line_number() + 1;
      previous_row_width_ = parser.width();
    }
    if (row_line_number > lines.line_number() || !lines.status().ok()) return absl::OkStatus();
    return HandleRowError(absl::DataLossError("a quote opens in this row and never closes"), path,
                          row_line_number);
  }

  // Maps the JSON `keys` to fields. A field that earlier rows were read by keeps its key.
  absl::Status UpdateJsonMapping(const std::vector<std::string>& keys) {
    ASSIGN_OR_RETURN(ColumnMapping mapping,
                     ColumnMapping::MatchHeader(keys, schema_, options_.column_choices));
    for (size_t field_index = 0; field_index < kColumnCount; ++field_index) {
      const int previous_index = report_.column_mapping.column_indexes[field_index];
      if (previous_index >= 0) mapping.column_indexes[field_index] = previous_index;
    }
    report_.column_mapping = std::move(mapping);
    return absl::OkStatus();
  }

  absl::Status ReadJsonLines(const std::string& path, std::span<const std::string> sample_lines,
                             LineReader& lines) {
    JsonLinesParser parser;
    report_.column_mapping = ColumnMapping();
    const ColumnMapping& mapping = report_.column_mapping;
    // A row may lack a key, so the keys of all sample lines together serve as the header.
    for (const std::string& line : sample_lines) parser.ParseLine(line).IgnoreError();
    RETURN_IF_ERROR(AnnotateStatus(path, UpdateJsonMapping(parser.keys())));
    if (!parser.keys().empty()) {
      RETURN_IF_ERROR(
          AnnotateStatus(path, mapping.CheckComplete(schema_, options_.column_choices)));
    }
    while (std::optional<std::string_view> line = lines.ReadLine()) {
      if (line->starts_with(kByteOrderMark)) line->remove_prefix(kByteOrderMark.size());
      if (line->find_first_not_of(" \t") == std::string_view::npos) continue;
      absl::Status status = parser.ParseLine(*line);
      if (parser.keys().size() != mapping.header_names.size()) {
        RETURN_IF_ERROR(AnnotateStatus(path, UpdateJsonMapping(parser.keys())));
      }
      if (status.ok()) status = visit_row_(Row(mapping, parser.cells(), path, lines.line_number()));
      if (!status.ok()) RETURN_IF_ERROR(HandleRowError(status, path, lines.line_number()));
    }
    return absl::OkStatus();
  }

  const Schema& schema_;
  const TableOptions& options_;
  RowVisitor visit_row_;
  std::optional<CsvDialect> dialect_;  // Of the latest delimited part.
  size_t previous_row_width_ = 0;
  TableReport report_;
};

}  // namespace

absl::StatusOr<TableReport> ReadTable(const std::string& path, const Schema& schema,
                                      const TableOptions& options, RowVisitor visit_row) {
  ASSIGN_OR_RETURN(const std::vector<std::string> part_paths, ListPartFiles(path));
  TableReader reader(schema, options, visit_row);
  for (const std::string& part_path : part_paths) RETURN_IF_ERROR(reader.ReadPart(part_path));
  if (reader.report().part_count == 0) return InvalidArgumentError("{}: the file is empty", path);
  return reader.report();
}

}  // namespace bridgerec
