#include "core/dataset/variant_index.h"

#include <algorithm>

namespace bridgerec {
namespace {

// Returns the id at the top of the parent chain of `row`, such as size -> color -> product. The
// depth limit ends a cycle.
std::string_view FindRootId(const CatalogSection& section, uint32_t row) {
  constexpr int kMaxDepth = 8;
  std::string_view id = section.ids[row];
  for (int depth = 0; depth < kMaxDepth && !section.items[row].parent.empty(); ++depth) {
    id = section.items[row].parent;
    const std::optional<uint32_t> parent_row = section.ids.Find(id);
    if (!parent_row) break;
    row = *parent_row;
  }
  return id;
}

bool IsRoot(const CatalogItem& item) { return item.parent.empty(); }

}  // namespace

VariantIndex::VariantIndex(const CatalogSection& section) : rows_(&section) {
  if (std::ranges::all_of(section.items, IsRoot)) return;
  for (uint32_t row = 0; row < section.items.size(); ++row) {
    const CatalogItem& item = section.items[row];
    product_by_row_.push_back(products_.ids.Add(FindRootId(section, row)));
    products_.items.resize(products_.ids.size(), {.available = false});
    CatalogItem& product = products_.items[product_by_row_.back()];
    if (!item.title.empty() && (product.title.empty() || IsRoot(item))) product.title = item.title;
    AddCategories(item.categories, product.categories);
    if (IsRoot(item)) continue;
    product.parent = item.parent;  // Nonempty only for a product that has variants.
    product.available |= item.available;
  }
  for (uint32_t row = 0; row < section.items.size(); ++row) {
    CatalogItem& product = products_.items[product_by_row_[row]];
    if (IsRoot(section.items[row])) {
      product.available = section.items[row].available && (product.available || IsRoot(product));
    }
  }
}

std::optional<uint32_t> VariantIndex::FindProduct(std::string_view id) const {
  const std::optional<uint32_t> row = rows_->ids.Find(id);
  if (product_by_row_.empty()) return row;
  return row ? product_by_row_[*row] : products_.ids.Find(id);
}

const CatalogItem* VariantIndex::FindItem(std::string_view id) const {
  if (const auto product = products().ids.Find(id)) return &products().items[*product];
  const std::optional<uint32_t> row = rows_->ids.Find(id);
  return row ? &rows_->items[*row] : nullptr;
}

NameMap<VariantIndex> GroupVariants(const Catalog& catalog) {
  NameMap<VariantIndex> sections;
  for (const auto& [name, section] : catalog.sections) sections.emplace(name, section);
  return sections;
}

}  // namespace bridgerec
