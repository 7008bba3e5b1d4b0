#include "cli/flags/output_flags.h"

#include <algorithm>
#include <utility>

#include <unistd.h>

namespace bridgerec {

void OutputFlags::Declare(Flags& flags) {
  flags.AddSwitch("--titles", include_titles_, "Add the catalog's titles");
  flags.AddOption("--out FILE", output_path_, "Write to this file");
  flags.AddJsonSwitch(use_json_);
}

bool OutputFlags::IncludesTitles(bool is_single_result) const {
  return include_titles_ || SelectFormat(is_single_result) == RowWriter::Format::kTable;
}

absl::StatusOr<RowWriter> OutputFlags::OpenWriter(bool is_single_result,
                                                  std::vector<std::string> column_names) const {
  if (!IncludesTitles(is_single_result)) std::ranges::replace(column_names, "title", "");
  return RowWriter::Open(output_path_, SelectFormat(is_single_result), std::move(column_names));
}

RowWriter::Format OutputFlags::SelectFormat(bool is_single_result) const {
  if (use_json_) return RowWriter::Format::kJson;
  const bool use_table = is_single_result && output_path_.empty() && isatty(STDOUT_FILENO) != 0;
  return use_table ? RowWriter::Format::kTable : RowWriter::Format::kCsv;
}

}  // namespace bridgerec
