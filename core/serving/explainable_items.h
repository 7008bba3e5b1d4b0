#pragma once

#include <vector>

namespace bridgerec {

struct Catalog;
class CatalogView;
struct Dataset;

// Returns a mask by ItemIndex that is true for the items that a reason may name: those in no
// private domain or category of `catalog`. If any category is private, an item that its domain's
// catalog lacks is excluded too, because it may have been in that category. `view` must be of
// `catalog` and `dataset`.
std::vector<bool> BuildExplainableItemMask(const Dataset& dataset, const Catalog& catalog,
                                           const CatalogView& view);

}  // namespace bridgerec
