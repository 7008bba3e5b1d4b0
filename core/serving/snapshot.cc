#include "core/serving/snapshot.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "core/base/string_util.h"
#include "core/dataset/catalog_view.h"
#include "core/dataset/dataset.h"
#include "core/serving/explainable_items.h"

namespace bridgerec {

const Head* ServingSnapshot::FindHead(std::string_view name) const {
  for (const Head& head : model().heads) {
    if (EqualsIgnoreCase(GetTargetName(head), name)) return &head;
  }
  return nullptr;
}

std::optional<uint32_t> ServingSnapshot::FindUser(std::string_view user_id) const {
  const std::optional<uint32_t> user_index = model().dataset.user_ids.Find(user_id);
  return user_index && !tombstones.Contains(user_id) ? user_index : std::nullopt;
}

ServingSnapshot BuildServingSnapshot(std::shared_ptr<const Version> version,
                                     const StoredCatalog& catalog, UserTombstones tombstones) {
  ServingSnapshot snapshot{std::move(version), catalog.version, std::move(tombstones)};
  const Dataset& dataset = snapshot.model().dataset;
  const CatalogView view(catalog.catalog, dataset);
  snapshot.catalog_indexes.reserve(dataset.domains.size());
  for (const Domain& domain : dataset.domains) snapshot.catalog_indexes.emplace_back(domain, view);
  snapshot.explainable_item_mask = BuildExplainableItemMask(dataset, catalog.catalog, view);
  return snapshot;
}

}  // namespace bridgerec
