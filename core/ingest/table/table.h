#pragma once

#include <cstddef>
#include <string>

#include <absl/functional/function_ref.h>
#include <absl/status/status.h>
#include <absl/status/statusor.h>

#include "core/ingest/table/columns.h"
#include "core/ingest/table/row.h"

namespace bridgerec {

struct TableOptions {
  ColumnChoices column_choices;
  std::string encoding;  // Of a file without a byte-order mark; empty means UTF-8.
  bool skip_bad_rows = false;
};

// How a table was read.
struct TableReport {
  ColumnMapping column_mapping;      // Of the last part file that is not blank.
  size_t part_count = 0;             // Part files that are not blank.
  size_t bad_row_count = 0;          // Rows skipped under TableOptions::skip_bad_rows.
  absl::Status first_bad_row_error;  // With its path, line number and remedies; OK if none.
};

// Processes one row, which is valid only during the call. InvalidArgument marks a bad row, which
// TableOptions::skip_bad_rows skips; any other error always stops the reading.
using RowVisitor = absl::FunctionRef<absl::Status(const Row&)>;

// Calls `visit_row` for each row of delimited text or JSON Lines at `path`: a file, a directory of
// part files, or kStandardInput. Every error, those of `visit_row` included, is returned as
// InvalidArgument with its remedies, and begins with the path and, for a row, the line number. An
// empty file is an error.
absl::StatusOr<TableReport> ReadTable(const std::string& path, const Schema& schema,
                                      const TableOptions& options, RowVisitor visit_row);

}  // namespace bridgerec
