#pragma once

#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "cli/flags/flags.h"
#include "cli/output/row_writer.h"

namespace bridgerec {

// The flags that select where and how `recommend`, `score` and `similar` write their rows. The
// format is JSON with --json, a table if a single result goes to a terminal, and otherwise CSV.
// Const methods are thread-safe.
class OutputFlags {
 public:
  // Declares the flags.
  void Declare(Flags& flags);

  // Returns true if the rows have titles: with --titles, or in a table. `is_single_result` is true
  // if the output is for one user or item.
  bool IncludesTitles(bool is_single_result) const;

  // Opens the output with `column_names`, of which "title" is omitted unless
  // IncludesTitles(is_single_result). Fails like RowWriter::Open.
  absl::StatusOr<RowWriter> OpenWriter(bool is_single_result,
                                       std::vector<std::string> column_names) const;

 private:
  RowWriter::Format SelectFormat(bool is_single_result) const;

  std::string output_path_;
  bool use_json_ = false;
  bool include_titles_ = false;
};

}  // namespace bridgerec
