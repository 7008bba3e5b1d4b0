#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include <absl/status/status.h>
#include <absl/status/statusor.h>

#include "core/ingest/table/columns.h"

namespace bridgerec {

// A view of one row of a table, with its cells addressed by field. It and the string views that it
// returns are valid as long as the arguments of its constructor. Immutable, so thread-safe.
class Row {
 public:
  Row(const ColumnMapping& column_mapping, std::span<const std::string_view> cells,
      const std::string& path, size_t line_number)
      : column_mapping_(column_mapping), cells_(cells), path_(path), line_number_(line_number) {}

  // Returns true if the table has `column`.
  bool Has(Column column) const { return column_mapping_.Has(column); }

  // Returns the name of `column` in the header. The table must have it.
  const std::string& GetHeaderName(Column column) const {
    return column_mapping_.header_names[column_mapping_.column_index(column)];
  }

  // Returns the cell of `column`, which is empty if the table lacks it or the row ends before it.
  std::string_view operator[](Column column) const {
    const auto column_index = static_cast<size_t>(column_mapping_.column_index(column));
    return column_index < cells_.size() ? cells_[column_index] : std::string_view();
  }

  // Returns the cell of `column` as an id, which may be empty. Returns InvalidArgument if it
  // exceeds kMaxIdBytes, has a control character, is not UTF-8, or is a number that a spreadsheet
  // rounded.
  absl::StatusOr<std::string_view> ReadId(Column column) const;

  // Returns the cell of `column` with each control character replaced by a space. Returns
  // InvalidArgument if it is not UTF-8.
  absl::StatusOr<std::string> ReadText(Column column) const;

  // Returns InvalidArgument with a message that names `column`, quotes its cell unless that is a
  // user id, and continues with `problem`, such as "is missing". In a file without a header it has
  // ColumnRemedy::kCheckAssumedColumns.
  absl::Status MakeError(Column column, std::string_view problem) const;

  // Returns "PATH:LINE".
  std::string FormatLocation() const;

 private:
  const ColumnMapping& column_mapping_;
  std::span<const std::string_view> cells_;
  const std::string& path_;
  size_t line_number_;
};

}  // namespace bridgerec
