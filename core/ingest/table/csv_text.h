#pragma once

#include <string>
#include <string_view>

namespace bridgerec {

// Returns `text` as a CSV cell: quoted where needed, and prefixed with an apostrophe if a
// spreadsheet would evaluate it as a formula. Numbers, negative ones included, get no prefix.
std::string FormatCsvCell(std::string_view text);

// Returns `cell` without the apostrophe that FormatCsvCell puts before a formula. The result points
// into `cell`.
std::string_view UnescapeFormula(std::string_view cell);

}  // namespace bridgerec
