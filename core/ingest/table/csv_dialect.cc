#include "core/ingest/table/csv_dialect.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <tuple>
#include <utility>
#include <vector>

#include <absl/strings/ascii.h>
#include <re2/re2.h>

#include "core/base/status.h"
#include "core/ingest/table/cell_values.h"
#include "core/ingest/table/csv_parser.h"

namespace bridgerec {
namespace {

constexpr std::array<std::string_view, 5> kDelimiters = {",", ";", "\t", "|", "::"};

// The number of leading kDelimiters that a list of ids may have. The others occur inside ids, such
// as auth0|17.
constexpr size_t kIdListDelimiterCount = 3;

struct SampleRow {
  std::vector<std::string> cells;
  size_t line_number;
  size_t next_line_number;
  size_t width;  // Trailing empty cells included.
};

// The sample as parsed with one delimiter.
struct DialectCandidate {
  std::string_view delimiter;
  std::vector<SampleRow> rows;
};

// Skips the rows that do not parse, because valid text need not parse with the wrong delimiter.
DialectCandidate ParseSample(std::span<const std::string> sample_lines,
                             std::string_view delimiter) {
  DialectCandidate candidate{delimiter};
  CsvParser parser(delimiter);
  size_t row_line_number = 1;
  for (size_t line_number = 1; line_number <= sample_lines.size(); ++line_number) {
    const absl::StatusOr<bool> is_complete = parser.ParseLine(sample_lines[line_number - 1]);
    if (is_complete.ok() && !*is_complete) continue;
    if (is_complete.ok() && !parser.cells().empty()) {
      candidate.rows.push_back({{parser.cells().begin(), parser.cells().end()},
                                row_line_number,
                                line_number + 1,
                                parser.width()});
    }
    row_line_number = line_number + 1;
  }
  return candidate;
}

bool HasDigit(const SampleRow& row) {
  return std::ranges::any_of(row.cells, [](const std::string& cell) {
    return std::ranges::any_of(cell, absl::ascii_isdigit);
  });
}

// Returns true if `row` has an alias of `schema`, or two if it has a digit: a single alias, such as
// "order", may also be a value.
bool HasColumnNames(const SampleRow& row, const Schema& schema) {
  const ColumnMapping mapping =
      ColumnMapping::MatchHeader(row.cells, schema, {}).value_or(ColumnMapping());
  const auto alias_count =
      std::ranges::count_if(mapping.column_indexes, [](int index) { return index >= 0; });
  return alias_count > (HasDigit(row) ? 1 : 0);
}

// Returns true if `row`, an element of `rows`, continues a one-column list, in which an id may
// equal a column name. The line above is an id and not a title if it has no space and is adjacent.
bool ContinuesIdList(const SampleRow& row, std::span<const SampleRow> rows) {
  if (row.cells.size() > 1 || &row == rows.data()) return false;
  const SampleRow& previous_row = *(&row - 1);
  return previous_row.next_line_number == row.line_number && !previous_row.cells[0].contains(' ');
}

// Returns the dialect of the earliest header, the widest on a tie, or nullopt if there is none.
absl::StatusOr<std::optional<CsvDialect>> FindHeader(std::span<const DialectCandidate> candidates,
                                                     const Schema& schema,
                                                     const ColumnChoices& choices) {
  // Positional choices match any row, so a header must then be recognized by its names.
  const bool are_choices_positional =
      !choices.empty() && std::ranges::none_of(choices, [](const auto& choice) {
        return !choice.second.empty() && !ParseNumber(choice.second);
      });
  std::optional<CsvDialect> best;
  size_t best_line_number = 0;
  for (const auto& [delimiter, rows] : candidates) {
    for (const SampleRow& row : rows) {
      if (best && row.line_number > best_line_number) break;
      ASSIGN_OR_RETURN(ColumnMapping mapping,
                       ColumnMapping::MatchHeader(row.cells, schema, choices));
      if (mapping.FindMissingColumn(schema, choices) || ContinuesIdList(row, rows) ||
          (are_choices_positional && !HasColumnNames(row, schema))) {
        continue;
      }
      if (!best || row.line_number < best_line_number ||
          row.cells.size() > best->column_mapping.header_names.size()) {
        best = {std::move(mapping), delimiter, row.next_line_number};
        best_line_number = row.line_number;
      }
    }
  }
  return best;
}

// Returns the candidate that splits the most rows. On a tie a semicolon or a tab wins, because the
// commas are then decimal commas, and otherwise the candidate with more cells.
const DialectCandidate& SelectDelimiter(std::span<const DialectCandidate> candidates) {
  return *std::ranges::max_element(candidates, {}, [](const DialectCandidate& candidate) {
    size_t split_row_count = 0;
    size_t cell_count = 0;
    for (const SampleRow& row : candidate.rows) {
      split_row_count += row.width > 1 ? 1 : 0;
      cell_count += row.width;
    }
    const bool is_preferred = candidate.delimiter == ";" || candidate.delimiter == "\t";
    return std::tuple(split_row_count, split_row_count > 0 && is_preferred, cell_count);
  });
}

// Returns true if most `rows` are like Amazon's 2018 rating files, which have the item first and no
// header.
bool HasAmazonItemFirst(std::span<const SampleRow> rows) {
  static const RE2 item_pattern(R"(B[0-9A-Z]{9}|\d{1,9}[\dX])");
  static const RE2 user_pattern(R"(A[0-9A-Z]{8,})");
  const auto match_count = std::ranges::count_if(rows, [](const SampleRow& row) {
    return row.cells.size() > 1 && RE2::FullMatch(row.cells[0], item_pattern) &&
           RE2::FullMatch(row.cells[1], user_pattern);
  });
  return 2 * match_count > std::ssize(rows);
}

// Maps each column that no choice took to its field in schema.headerless_columns.
void MapHeaderlessColumns(std::span<const SampleRow> rows, const Schema& schema,
                          const ColumnChoices& choices, ColumnMapping& mapping) {
  for (int index = 0; index < std::ssize(mapping.header_names); ++index) {
    const Column column = schema.headerless_columns[index];
    if (!choices.contains(column) && !std::ranges::contains(mapping.column_indexes, index)) {
      mapping.column_index(column) = index;
    }
  }
  if (!choices.contains(Column::kUser) && HasAmazonItemFirst(rows)) {
    std::swap(mapping.column_index(Column::kUser), mapping.column_index(Column::kItem));
  }
}

// Returns the dialect of a file in which no row names all the required columns.
absl::StatusOr<CsvDialect> InferPositionalDialect(const DialectCandidate& candidate,
                                                  const Schema& schema,
                                                  const ColumnChoices& choices) {
  std::span<const SampleRow> rows = candidate.rows;
  while (rows.size() > 1 && rows[0].cells.size() < schema.required_columns.size()) {
    rows = rows.subspan(1);
  }
  size_t width = 0;
  for (const SampleRow& row : rows) {
    width =
        std::max({width, row.cells.size(), std::min(row.width, schema.headerless_columns.size())});
  }
  const bool has_header =
      HasColumnNames(rows[0], schema) || (width > 1 && rows.size() > 1 && !HasDigit(rows[0]) &&
                                          std::ranges::all_of(rows.subspan(1), HasDigit));
  std::vector<std::string> header_names =
      has_header ? rows[0].cells : std::vector<std::string>(width);
  ASSIGN_OR_RETURN(ColumnMapping mapping,
                   ColumnMapping::MatchHeader(std::move(header_names), schema, choices));
  mapping.has_header = has_header;
  if (!has_header && width <= schema.headerless_columns.size()) {
    MapHeaderlessColumns(rows, schema, choices, mapping);
  }
  RETURN_IF_ERROR(mapping.CheckComplete(schema, choices));
  return CsvDialect{std::move(mapping), candidate.delimiter,
                    has_header ? rows[0].next_line_number : rows[0].line_number};
}

}  // namespace

absl::StatusOr<CsvDialect> DetectCsvDialect(std::span<const std::string> sample_lines,
                                            const Schema& schema, const ColumnChoices& choices,
                                            const std::optional<CsvDialect>& previous_dialect) {
  std::array<DialectCandidate, kDelimiters.size()> candidates;
  for (size_t i = 0; i < candidates.size(); ++i) {
    candidates[i] = ParseSample(sample_lines, kDelimiters[i]);
  }
  ASSIGN_OR_RETURN(std::optional<CsvDialect> header_dialect,
                   FindHeader(candidates, schema, choices));
  if (header_dialect) return *std::move(header_dialect);
  const size_t candidate_count =
      schema.required_columns.size() == 1 ? kIdListDelimiterCount : candidates.size();
  const DialectCandidate& candidate = SelectDelimiter(std::span(candidates).first(candidate_count));
  if (candidate.rows.empty()) {
    return InvalidArgumentError("no row can be parsed; check for an unclosed quote");
  }
  if (previous_dialect && !HasColumnNames(candidate.rows[0], schema)) {
    return CsvDialect{previous_dialect->column_mapping, previous_dialect->delimiter};
  }
  return InferPositionalDialect(candidate, schema, choices);
}

}  // namespace bridgerec
