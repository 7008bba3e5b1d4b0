#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/head.h"
#include "core/model/model.h"
#include "core/serving/domain_catalog_index.h"
#include "core/store/catalog_store.h"
#include "core/store/user_tombstones.h"
#include "core/store/version.h"

namespace bridgerec {

// The data that the stages of a request read: one model version, joined with one catalog and one
// set of erased users. Const methods are thread-safe.
struct ServingSnapshot {
  std::shared_ptr<const Version> version;
  std::string catalog_version;
  UserTombstones tombstones;
  std::vector<DomainCatalogIndex> catalog_indexes;  // By domain index.
  std::vector<bool> explainable_item_mask;          // The result of BuildExplainableItemMask.

  const Model& model() const { return version->model; }

  // Returns the head of the target domain `name`, in any letter case, or null if there is none.
  const Head* FindHead(std::string_view name) const;

  // Returns the name of the target domain of `head`, which must be one of the model's.
  const std::string& GetTargetName(const Head& head) const {
    return model().dataset.domains[head.domain_index].name;
  }

  // Returns the index of the user `user_id`, or nullopt if the user is unknown or erased.
  std::optional<uint32_t> FindUser(std::string_view user_id) const;
};

// Indexes `catalog` for `version`, which must not be null. The result shares ownership of `version`
// and keeps no reference to `catalog`.
ServingSnapshot BuildServingSnapshot(std::shared_ptr<const Version> version,
                                     const StoredCatalog& catalog, UserTombstones tombstones);

}  // namespace bridgerec
