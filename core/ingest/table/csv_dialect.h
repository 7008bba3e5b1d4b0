#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <absl/status/statusor.h>

#include "core/ingest/table/columns.h"

namespace bridgerec {

// The format of a delimited file.
struct CsvDialect {
  ColumnMapping column_mapping;
  std::string_view delimiter;    // Has static lifetime.
  size_t first_line_number = 1;  // Of the data rows, below any title and header; 1-based.
};

// Detects the dialect of a file from `sample_lines`, its first lines. The header is the earliest
// row that names the required columns under some delimiter. Without one, a part file takes
// `previous_dialect`, and any other file is mapped by `choices` and schema.headerless_columns.
// Returns InvalidArgument if no row parses, or if a column is missing or its name occurs twice.
absl::StatusOr<CsvDialect> DetectCsvDialect(std::span<const std::string> sample_lines,
                                            const Schema& schema, const ColumnChoices& choices,
                                            const std::optional<CsvDialect>& previous_dialect);

}  // namespace bridgerec
