#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <absl/status/status.h>
#include <absl/status/statusor.h>
#include <nlohmann/json_fwd.hpp>

#include "core/base/atomic_file_writer.h"

namespace bridgerec {

// Writes rows as CSV with a header, as a JSON array with one object on each line, or as an aligned
// table. CSV and JSON are streamed; a table is buffered until Commit. Const methods are
// thread-safe.
class RowWriter {
 public:
  enum class Format : uint8_t { kCsv, kJson, kTable };

  // One value of a row. A float is written as its shortest decimal, or with four decimal places in
  // a table; nullopt is an empty cell, or JSON's null. A pointer must not be null. What a cell
  // points to is needed only during the call that takes it.
  using Cell = std::variant<std::string_view, int64_t, std::optional<float>, bool,
                            const nlohmann::ordered_json*>;

  // Opens a writer to `path`, or to standard output if `path` is empty. A column whose name is
  // empty is omitted, and so is a table column whose cells are all empty. Names must need no
  // escaping in CSV. Fails like AtomicFileWriter::Open.
  static absl::StatusOr<RowWriter> Open(const std::string& path, Format format,
                                        std::vector<std::string> column_names);

  // Opens a writer to standard output, of JSON if `as_json` and otherwise of a table.
  static absl::StatusOr<RowWriter> OpenStdout(bool as_json, std::vector<std::string> column_names);

  Format format() const { return format_; }

  // Writes one row. `cells` has an element for each column, omitted columns included.
  void WriteRow(std::initializer_list<Cell> cells);

  // Appends the text of one row to `buffer`, so that threads can format rows in parallel.
  void FormatRow(std::initializer_list<Cell> cells, std::string& buffer) const;

  // Writes the `rows` that FormatRow produced.
  void WriteFormattedRows(std::string_view rows);

  // Completes the output and replaces the file. Returns the first error of any write. Without this
  // call an existing file is left unchanged.
  absl::Status Commit();

 private:
  RowWriter(std::unique_ptr<AtomicFileWriter> file, Format format,
            std::vector<std::string> column_names);

  void FormatJsonRow(std::initializer_list<Cell> cells, std::string& buffer) const;
  std::vector<std::string> ListWrittenColumns() const;
  std::string FormatCsvHeader() const;

  std::unique_ptr<AtomicFileWriter> file_;
  Format format_;
  std::vector<std::string> column_names_;
  std::string table_rows_;
  bool has_rows_ = false;
};

}  // namespace bridgerec
