#include "core/dataset/catalog.h"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

namespace bridgerec {
namespace {

// Appends the nonempty, trimmed parts of `cell` between any of the characters of `separators`.
void AppendParts(std::string_view cell, const char* separators,
                 std::vector<std::string_view>& names) {
  for (absl::string_view name :
       absl::StrSplit(absl::string_view(cell.data(), cell.size()), absl::ByAnyChar(separators))) {
    name = absl::StripAsciiWhitespace(name);
    if (!name.empty()) names.emplace_back(name.data(), name.size());
  }
}

}  // namespace

std::vector<std::string_view> SplitCategories(std::string_view cell) {
  std::vector<std::string_view> names;
  AppendParts(cell, "|>", names);
  return names;
}

std::vector<std::string_view> ListPossibleCategories(std::string_view cell) {
  std::vector<std::string_view> names = SplitCategories(cell);
  AppendParts(cell, "|>,;", names);
  return names;
}

void AddCategories(std::string_view cell, std::string& categories) {
  if (cell == categories) return;
  for (const std::string_view name : SplitCategories(cell)) {
    if (std::ranges::contains(SplitCategories(categories), name)) continue;
    if (!categories.empty()) categories += '|';
    categories += name;
  }
}

CatalogItem& CatalogSection::operator[](std::string_view id) {
  const uint32_t row = ids.Add(id);
  items.resize(ids.size());
  return items[row];
}

bool Catalog::IsPrivate(std::string_view name) const {
  return std::ranges::any_of(private_names, [&](const std::string& private_name) {
    return NormalizeName(private_name) == NormalizeName(name);
  });
}

size_t Catalog::size() const {
  size_t row_count = 0;
  for (const auto& section : sections) row_count += section.second.items.size();
  return row_count;
}

}  // namespace bridgerec
