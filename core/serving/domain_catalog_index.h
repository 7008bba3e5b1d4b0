#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/id_dictionary.h"
#include "core/base/ragged.h"
#include "core/dataset/domain.h"
#include "core/dataset/item_index.h"
#include "core/retrieval/item_mask.h"

namespace bridgerec {

struct CatalogItem;
class CatalogView;
class VariantIndex;

// The items of one domain, joined with the catalog. It extends the domain's index space with the
// cold items, which are in the catalog but have no events, in order of the StableHash of their id.
// An `item_index` must be less than size(). Immutable, so thread-safe.
class DomainCatalogIndex {
 public:
  // Keeps a reference to `domain`, which must outlive this object, and none to `catalog`.
  DomainCatalogIndex(const Domain& domain, const CatalogView& catalog);

  const Domain& domain() const { return domain_; }
  // The number of items, including the cold ones.
  size_t size() const { return domain_.size() + cold_item_ids_.size(); }

  // Returns true if `item_index` is not one of the model's items.
  bool IsColdItem(DomainItemIndex item_index) const { return item_index.value() >= domain_.size(); }

  // Returns the index of the item `id`, or of its product if it is a variant, or nullopt if it is
  // unknown.
  std::optional<DomainItemIndex> FindItem(std::string_view id) const;

  // Returns FindItem of each string in `ids`, in order. Overlaps their cache misses.
  std::vector<std::optional<DomainItemIndex>> FindItems(const auto& ids) const {
    const std::vector<std::string_view> id_views(ids.begin(), ids.end());
    domain_.item_ids.Prefetch(id_views);
    std::vector<std::optional<DomainItemIndex>> item_indexes(id_views.size());
    std::ranges::transform(id_views, item_indexes.begin(),
                           [&](std::string_view id) { return FindItem(id); });
    return item_indexes;
  }

  // Returns the id of `item_index`, valid as long as this object.
  std::string_view GetItemId(DomainItemIndex item_index) const;

  // Returns the title of `item_index`, valid as long as this object, or an empty string.
  std::string_view GetTitle(DomainItemIndex item_index) const;

  // Returns the items that the catalog lists as available or, if `include_unavailable`, that it
  // lists at all. Without a catalog for the domain, returns all items.
  const ItemMask& GetAvailableItemMask(bool include_unavailable) const {
    return include_unavailable ? listed_item_mask_ : available_item_mask_;
  }

  // Adds the items of the category `name`, in any letter case, to `item_mask`, which must have
  // size() items. Returns false if no item of this domain is in that category.
  bool IncludeCategory(std::string_view name, ItemMask& item_mask) const;

  // Returns the last cold item whose id has a StableHash of at most `id_hash`, or the last of the
  // model's items if there is none. A page token holds the hash, because catalog changes shift the
  // indexes of cold items.
  DomainItemIndex FindLastColdItemUpTo(uint64_t id_hash) const;

 private:
  // `items` is by DomainItemIndex, and null for an item that the catalog lacks.
  void IndexCategories(std::span<const CatalogItem* const> items);
  void IndexVariants(const VariantIndex& section);

  const Domain& domain_;
  IdDictionary cold_item_ids_;
  IdDictionary variant_ids_;
  std::vector<DomainItemIndex> product_by_variant_;
  Ragged<char> titles_;  // By DomainItemIndex; no rows without a catalog.
  ItemMask listed_item_mask_;
  ItemMask available_item_mask_;
  IdDictionary category_names_;  // In lower case.
  Ragged<DomainItemIndex> items_by_category_;
  // Of size 0, except where the mask is smaller than the row of items_by_category_.
  std::vector<ItemMask> mask_by_category_;
};

}  // namespace bridgerec
