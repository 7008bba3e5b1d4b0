#include "core/store/catalog_checks.h"

#include <algorithm>
#include <cstddef>
#include <format>
#include <string>
#include <string_view>

#include <absl/container/flat_hash_set.h>

#include "core/base/status.h"
#include "core/base/string_util.h"
#include "core/dataset/catalog.h"
#include "core/dataset/catalog_view.h"
#include "core/dataset/dataset.h"
#include "core/dataset/domain.h"
#include "core/dataset/domain_stats.h"
#include "core/dataset/item_index.h"
#include "core/dataset/variant_index.h"
#include "core/store/remedy.h"

namespace bridgerec {
namespace {

// Returns FailedPrecondition, naming `quantity`, if ExceedsShrinkThreshold(old_count, new_count).
absl::Status CheckShrinkRatio(std::string_view quantity, size_t old_count, size_t new_count) {
  if (!ExceedsShrinkThreshold(old_count, new_count)) return absl::OkStatus();
  return WithRemedy(absl::FailedPreconditionError(
                        std::format("{} would go from {} to {}, so the export may be truncated",
                                    quantity, old_count, new_count)),
                    StoreRemedy::kUpdateOrForceCatalog);
}

// Returns the number of items of `domain` that `catalog` lists.
size_t CountListedItems(const CatalogView& catalog, const Domain& domain) {
  const VariantIndex* section = catalog.FindSection(domain);
  if (section == nullptr) return 0;
  return std::ranges::count_if(domain.indexes(), [&](DomainItemIndex index) {
    return section->FindProduct(domain.GetItemId(index)).has_value();
  });
}

// Returns the normalized name of every possible category in `catalog`.
absl::flat_hash_set<std::string> CollectCategoryNames(const Catalog& catalog) {
  absl::flat_hash_set<std::string> seen_cells;
  absl::flat_hash_set<std::string> names;
  for (const auto& [domain_name, section] : catalog.sections) {
    for (const CatalogItem& item : section.items) {
      if (!seen_cells.insert(item.categories).second) continue;
      for (const std::string_view name : ListPossibleCategories(item.categories))
        names.insert(NormalizeName(name));
    }
  }
  return names;
}

}  // namespace

absl::Status CheckCatalogCoverage(const Catalog& old_catalog, const Catalog& new_catalog,
                                  const Dataset& dataset, bool has_live_version) {
  RETURN_IF_ERROR(CheckShrinkRatio("the catalog's rows", old_catalog.size(), new_catalog.size()));
  const CatalogView old_view(old_catalog, dataset);
  const CatalogView new_view(new_catalog, dataset);
  RETURN_IF_ERROR(new_view.CheckUnambiguous());
  bool has_match = false;
  for (const Domain& domain : dataset.domains) {
    const size_t listed_count = CountListedItems(new_view, domain);
    has_match |= listed_count > 0;
    if (old_view.FindSection(domain) != nullptr) {
      RETURN_IF_ERROR(CheckShrinkRatio(std::format("the known items listed for {}", domain.name),
                                       CountListedItems(old_view, domain), listed_count));
    } else if (new_view.FindSection(domain) != nullptr && (has_live_version || listed_count == 0)) {
      RETURN_IF_ERROR(CheckShrinkRatio(std::format("the available items in {}", domain.name),
                                       domain.size(), listed_count));
    }
  }
  if (has_match || dataset.domains.empty() || new_catalog.size() == 0) return absl::OkStatus();
  return WithRemedy(
      absl::FailedPreconditionError("no id in the catalog matches an item with events"),
      StoreRemedy::kCheckCatalogColumns);
}

absl::Status CheckPrivateNames(const Catalog& old_catalog, const Catalog& new_catalog,
                               const Dataset& dataset) {
  if (new_catalog.private_names.empty()) return absl::OkStatus();
  const absl::flat_hash_set<std::string> old_categories = CollectCategoryNames(old_catalog);
  absl::flat_hash_set<std::string> known_names = CollectCategoryNames(new_catalog);
  for (const Domain& domain : dataset.domains) known_names.insert(NormalizeName(domain.name));
  for (const std::string& name : new_catalog.private_names) {
    if (known_names.contains(NormalizeName(name))) continue;
    if (!old_catalog.IsPrivate(name)) {
      return WithRemedy(
          InvalidArgumentError("cannot make {} private: no domain or category has that name", name),
          StoreRemedy::kCorrectPrivateName, name);
    }
    if (!old_categories.contains(NormalizeName(name))) continue;
    return WithRemedy(absl::FailedPreconditionError(
                          std::format("the private category {} is not in the new catalog", name)),
                      StoreRemedy::kRenamePrivateCategory, name);
  }
  return absl::OkStatus();
}

}  // namespace bridgerec
