#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/status.h>
#include <absl/status/statusor.h>

namespace bridgerec {

// The field that a column of a file holds.
enum class Column : uint8_t {
  kUser,
  kItem,
  kRating,
  kTime,
  kType,
  kValue,
  kQuantity,
  kStatus,
  kOrder,
  kDomain,
  kRank,
  kTitle,
  kCategories,
  kAvailability,
  kParent,
};
inline constexpr size_t kColumnCount = static_cast<size_t>(Column::kParent) + 1;

// Returns the name of `column` in messages and in ParseColumnChoices. It has static lifetime.
std::string_view GetColumnLabel(Column column);

// The columns that the operator chose: each is a header name, a 1-based position, or empty to leave
// the field unmapped.
using ColumnChoices = std::map<Column, std::string>;

// Parses `text` such as "user=Email,item=3". Returns InvalidArgument for an entry without "=", an
// unknown label, or position 0.
absl::StatusOr<ColumnChoices> ParseColumnChoices(std::string_view text);

// The fields of one kind of table, and the header names of each.
struct Schema {
  // Selects the ColumnRemedy of a missing column. The columns of a kList cannot be chosen.
  enum class Kind : uint8_t { kEvents, kCatalog, kList };

  struct FieldAliases {
    Column column;
    // After NormalizeName, in order of precedence for a header that has several.
    std::vector<std::string_view> names;
  };

  // Return the schemas of event files and of catalog files.
  static Schema ForEvents();
  static Schema ForCatalog();

  // Returns the schema of a list in which all of `columns` are required. It has aliases for kUser,
  // kItem and kRank. If `is_header_optional`, a file without a header has `columns` in that order.
  static Schema ForList(const std::vector<Column>& columns, bool is_header_optional = false);

  Kind kind = Kind::kList;
  std::vector<FieldAliases> aliases;
  std::vector<Column> required_columns;
  std::vector<Column> headerless_columns;  // In file order. Empty if a header is required.
};

// The column of a file that holds each field.
struct ColumnMapping {
  static constexpr int kUnmapped = -1;

  ColumnMapping() { column_indexes.fill(kUnmapped); }

  // Maps `header_names` to fields, first by `choices` and then by the aliases of `schema`. A choice
  // that matches no column stays unmapped. Returns InvalidArgument if a matched name occurs twice.
  static absl::StatusOr<ColumnMapping> MatchHeader(std::vector<std::string> header_names,
                                                   const Schema& schema,
                                                   const ColumnChoices& choices);

  // Returns the 0-based index in a row of the field `column`, or kUnmapped.
  int column_index(Column column) const { return column_indexes[static_cast<size_t>(column)]; }
  int& column_index(Column column) { return column_indexes[static_cast<size_t>(column)]; }

  // Returns true if `column` is mapped.
  bool Has(Column column) const { return column_index(column) >= 0; }

  // Marks `column` as unmapped.
  void Unmap(Column column) { column_index(column) = kUnmapped; }

  // Returns the first unmapped field that `choices` names or `schema` requires, or nullopt.
  std::optional<Column> FindMissingColumn(const Schema& schema, const ColumnChoices& choices) const;

  // Returns OK if FindMissingColumn finds none. Otherwise returns InvalidArgument, which lists the
  // file's columns and has a ColumnRemedy unless `schema` is a list.
  absl::Status CheckComplete(const Schema& schema, const ColumnChoices& choices) const;

  std::vector<std::string> header_names;  // Without a header, an empty string for each column.
  std::array<int, kColumnCount> column_indexes;  // By Column.
  bool has_header = true;
};

}  // namespace bridgerec
