#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/dataset/catalog.h"

namespace bridgerec {

// A catalog section with the variants (sizes, colors) of each product merged into the product. A
// product is available while any variant is, unless its own row says that it is not. Immutable, so
// thread-safe.
class VariantIndex {
 public:
  // Keeps a reference to `section`, which must outlive this object.
  explicit VariantIndex(const CatalogSection& section);

  // Returns the index in products() of the product that `id` names or is a variant of, or nullopt
  // if `id` is unknown.
  std::optional<uint32_t> FindProduct(std::string_view id) const;

  // Returns the merged product if `id` names one, the row of a variant, or null if `id` is unknown.
  const CatalogItem* FindItem(std::string_view id) const;

  // The rows as they were given.
  const CatalogSection& rows() const { return *rows_; }
  // One merged row for each product.
  const CatalogSection& products() const { return product_by_row_.empty() ? *rows_ : products_; }

 private:
  const CatalogSection* rows_;
  std::vector<uint32_t> product_by_row_;  // Empty if no row has a parent.
  CatalogSection products_;
};

// Returns the VariantIndex of each section of `catalog`, which must outlive the result.
NameMap<VariantIndex> GroupVariants(const Catalog& catalog);

}  // namespace bridgerec
