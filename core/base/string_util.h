#pragma once

#include <cstddef>
#include <map>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bridgerec {

// The byte-order mark in UTF-8.
inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// Returns true if `text` is valid UTF-8.
bool IsUtf8(std::string_view text);

// Returns true if `a` and `b` differ at most in ASCII letter case. Domain and category names are
// compared this way.
bool EqualsIgnoreCase(std::string_view a, std::string_view b);

// Returns true if an element of `names` EqualsIgnoreCase `name`.
bool ContainsName(std::span<const std::string> names, std::string_view name);

// The strict weak ordering whose equivalence is EqualsIgnoreCase.
struct CaseInsensitiveLess {
  using is_transparent = void;
  bool operator()(std::string_view a, std::string_view b) const;
};

// An ordered map whose keys ignore ASCII letter case.
template <typename T>
using NameMap = std::map<std::string, T, CaseInsensitiveLess>;

// Returns `name` in lower case, without ASCII spaces and punctuation.
std::string NormalizeName(std::string_view name);

// Returns untrusted `text` in double quotes, escaped, and truncated to 60 bytes.
std::string QuoteForMessage(std::string_view text);

// Returns `count` and the singular `noun` with a regular plural: "1 row", "2 rows".
std::string FormatCount(size_t count, std::string_view noun);

// Returns `rows` as lines with aligned columns. `rows` must be nonempty and of equal length.
std::string FormatTable(const std::vector<std::vector<std::string>>& rows);

// Returns the strings or string views of `parts`, with `separator` between each pair.
template <std::ranges::viewable_range Parts>
std::string JoinStrings(Parts&& parts, std::string_view separator) {
  return std::forward<Parts>(parts) | std::views::join_with(separator) |
         std::ranges::to<std::string>();
}

}  // namespace bridgerec
