#include "core/base/string_util.h"

#include <algorithm>
#include <format>

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/match.h>
#include <simdjson.h>

namespace bridgerec {

bool IsUtf8(std::string_view text) { return simdjson::validate_utf8(text); }

bool EqualsIgnoreCase(std::string_view a, std::string_view b) {
  return absl::EqualsIgnoreCase({a.data(), a.size()}, {b.data(), b.size()});
}

bool ContainsName(std::span<const std::string> names, std::string_view name) {
  return std::ranges::any_of(names,
                             [&](std::string_view other) { return EqualsIgnoreCase(other, name); });
}

bool CaseInsensitiveLess::operator()(std::string_view a, std::string_view b) const {
  return std::ranges::lexicographical_compare(a, b, {}, absl::ascii_tolower, absl::ascii_tolower);
}

std::string NormalizeName(std::string_view name) {
  std::string normalized;
  for (const char c : name) {
    if (absl::ascii_isalnum(c) || !absl::ascii_isascii(c)) normalized += absl::ascii_tolower(c);
  }
  return normalized;
}

std::string QuoteForMessage(std::string_view text) {
  constexpr size_t kMaxQuotedBytes = 60;
  const std::string prefix(text.substr(0, kMaxQuotedBytes));
  return std::format("\"{}{}\"",
                     IsUtf8(prefix) ? absl::Utf8SafeCHexEscape(prefix) : absl::CHexEscape(prefix),
                     text.size() > kMaxQuotedBytes ? "..." : "");
}

std::string FormatCount(size_t count, std::string_view noun) {
  return std::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string FormatTable(const std::vector<std::vector<std::string>>& rows) {
  std::vector<size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (size_t i = 0; i + 1 < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size() + 2);
  }
  std::string text;
  for (const auto& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) text += std::format("{:{}}", row[i], widths[i]);
    text += '\n';
  }
  return text;
}

}  // namespace bridgerec
