#include "core/ingest/table/csv_text.h"

#include <cstddef>

#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>

namespace bridgerec {
namespace {

// Returns true if `text` is a formula after any leading apostrophes. Skipping them makes the
// escaping reversible.
bool IsFormula(std::string_view text) {
  const size_t start = text.find_first_not_of('\'');
  if (start == std::string_view::npos) return false;
  text.remove_prefix(start);
  if (text[0] == '-') return text.find_first_not_of("0123456789.", 1) != std::string_view::npos;
  return std::string_view("=+@\t\r").contains(text[0]);
}

}  // namespace

std::string FormatCsvCell(std::string_view text) {
  std::string cell(IsFormula(text) ? 1 : 0, '\'');
  cell += text;
  // Semicolons are quoted too, because spreadsheets in many locales split on them.
  const bool needs_quotes = cell.find_first_of(",;\"\t\r\n") != std::string::npos ||
                            cell.starts_with(' ') || cell.ends_with(' ');
  if (!needs_quotes) return cell;
  return absl::StrCat("\"", absl::StrReplaceAll(cell, {{"\"", "\"\""}}), "\"");
}

std::string_view UnescapeFormula(std::string_view cell) {
  return cell.starts_with('\'') && IsFormula(cell) ? cell.substr(1) : cell;
}

}  // namespace bridgerec
