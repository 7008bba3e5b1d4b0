#include "core/ingest/table/row.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <format>

#include <absl/strings/ascii.h>

#include "core/base/id_dictionary.h"
#include "core/base/status.h"
#include "core/base/string_util.h"
#include "core/ingest/table/cell_values.h"
#include "core/ingest/table/csv_text.h"
#include "core/ingest/table/remedy.h"

namespace bridgerec {
namespace {

// Tests eight bytes at a time. Subtracting a space sets the high bit of a byte below a space, and a
// byte above a tilde has that bit or gets it by adding 1.
bool IsPrintableAscii(std::string_view text) {
  constexpr uint64_t kOneInEachByte = 0x0101010101010101;
  if (text.size() < sizeof(uint64_t)) {
    return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
  }
  uint64_t combined_bits = 0;
  for (size_t offset = 0; offset < text.size(); offset += sizeof(uint64_t)) {
    uint64_t word = 0;
    std::memcpy(&word, text.data() + std::min(offset, text.size() - sizeof word), sizeof word);
    combined_bits |= word | (word - ' ' * kOneInEachByte) | (word + kOneInEachByte);
  }
  return (combined_bits & 0x80 * kOneInEachByte) == 0;
}

// Returns true if `id` is in a spreadsheet's scientific notation, such as 8.12E+18.
bool IsRoundedNumber(std::string_view id) {
  return id.size() > 6 && id.substr(id.size() - 4, 2) == "E+" && ParseNumber(id);
}

absl::Status MakeEncodingError(const Row& row, Column column) {
  return WithRemedy(row.MakeError(column, "is not UTF-8"), EncodingRemedy::kSetEncoding,
                    "windows-1252");
}

}  // namespace

absl::StatusOr<std::string_view> Row::ReadId(Column column) const {
  const std::string_view id = UnescapeFormula((*this)[column]);
  if (id.size() > kMaxIdBytes) {
    return MakeError(column, std::format("is longer than {} bytes", kMaxIdBytes));
  }
  if (IsRoundedNumber(id)) {
    return MakeError(column, "was rounded by a spreadsheet; export again with the column as text");
  }
  if (IsPrintableAscii(id)) return id;
  if (std::ranges::any_of(id, absl::ascii_iscntrl)) {
    return MakeError(column,
                     "contains a line break or control character; check for an unclosed quote");
  }
  if (!IsUtf8(id)) return MakeEncodingError(*this, column);
  return id;
}

absl::StatusOr<std::string> Row::ReadText(Column column) const {
  std::string text(UnescapeFormula((*this)[column]));
  if (!IsUtf8(text)) return MakeEncodingError(*this, column);
  std::ranges::replace_if(text, absl::ascii_iscntrl, ' ');
  return text;
}

absl::Status Row::MakeError(Column column, std::string_view problem) const {
  const std::string quoted_cell =
      column == Column::kUser ? "" : QuoteForMessage((*this)[column]) + ' ';
  const std::string cause = std::format("{} {}{}", GetColumnLabel(column), quoted_cell, problem);
  const int position = column_mapping_.column_index(column) + 1;
  if (column_mapping_.has_header && Has(column)) {
    return InvalidArgumentError("{} (column {}, {})", cause, position,
                                QuoteForMessage(GetHeaderName(column)));
  }
  return WithRemedy(
      InvalidArgumentError("{} (column {} of a file without a header)", cause, position),
      ColumnRemedy::kCheckAssumedColumns);
}

std::string Row::FormatLocation() const { return std::format("{}:{}", path_, line_number_); }

}  // namespace bridgerec
