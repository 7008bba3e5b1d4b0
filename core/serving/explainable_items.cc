#include "core/serving/explainable_items.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "core/base/string_util.h"
#include "core/dataset/catalog.h"
#include "core/dataset/catalog_view.h"
#include "core/dataset/dataset.h"
#include "core/dataset/variant_index.h"

namespace bridgerec {
namespace {

// Returns true if a private name of `catalog` is not the name of a domain of `dataset`.
bool HasPrivateCategory(const Dataset& dataset, const Catalog& catalog) {
  return std::ranges::any_of(catalog.private_names, [&](const std::string& name) {
    return std::ranges::none_of(dataset.domains, [&](const Domain& domain) {
      return NormalizeName(domain.name) == NormalizeName(name);
    });
  });
}

}  // namespace

std::vector<bool> BuildExplainableItemMask(const Dataset& dataset, const Catalog& catalog,
                                           const CatalogView& view) {
  std::vector<bool> mask(dataset.item_count(), true);
  if (catalog.private_names.empty()) return mask;
  const bool has_private_category = HasPrivateCategory(dataset, catalog);
  absl::flat_hash_map<std::string, bool> cache;  // By CatalogItem::categories.
  const auto is_in_private_category = [&](const CatalogItem& item) {
    const auto [entry, inserted] = cache.try_emplace(item.categories);
    if (inserted) {
      entry->second =
          std::ranges::any_of(ListPossibleCategories(item.categories),
                              [&](std::string_view name) { return catalog.IsPrivate(name); });
    }
    return entry->second;
  };
  for (const Domain& domain : dataset.domains) {
    const bool is_private_domain = catalog.IsPrivate(domain.name);
    const VariantIndex* section = view.FindSection(domain);
    for (const DomainItemIndex item_index : domain.indexes()) {
      bool is_private = is_private_domain;
      if (!is_private && section != nullptr) {
        const std::optional<uint32_t> product_index =
            section->FindProduct(domain.GetItemId(item_index));
        is_private = product_index
                         ? is_in_private_category(section->products().items[*product_index])
                         : has_private_category;
      }
      if (is_private) mask[domain.ToItemIndex(item_index).value()] = false;
    }
  }
  return mask;
}

}  // namespace bridgerec
