#include "core/serving/retrieve.h"

#include <optional>
#include <string>
#include <utility>

#include "core/dataset/event.h"
#include "core/dataset/item_index.h"
#include "core/serving/domain_catalog_index.h"
#include "core/serving/resolve_user.h"

namespace bridgerec {
namespace {

// Returns the items of `target` that are in any of `categories`.
ItemMask BuildCategoryMask(const DomainCatalogIndex& target, StringList categories,
                           v1::Unrecognized& unrecognized) {
  ItemMask mask(target.size(), false);
  for (const std::string& name : categories) {
    if (!target.IncludeCategory(name, mask)) unrecognized.add_categories(name);
  }
  return mask;
}

void ExcludeHistoryItems(const ScoringContext& context, ItemMask& mask) {
  for (const Event& event : context.GetHistory()) {
    if (const auto item_index = context.target.domain().ToDomainItemIndex(event.item_index))
      mask.Exclude(*item_index);
  }
  for (const DomainItemIndex item_index : context.user.cold_item_indexes) mask.Exclude(item_index);
}

}  // namespace

ItemMask BuildFilterMask(const DomainCatalogIndex& target, const ItemFilter& filter,
                         v1::Unrecognized& unrecognized) {
  ItemMask mask = target.GetAvailableItemMask(filter.include_unavailable);
  if (!filter.categories.empty())
    mask.IntersectWith(BuildCategoryMask(target, filter.categories, unrecognized));
  if (!filter.exclude_categories.empty())
    mask.Exclude(BuildCategoryMask(target, filter.exclude_categories, unrecognized));
  if (!filter.only_item_ids.empty()) {
    ItemMask allowed_mask(target.size(), false);
    for (const auto item_index : target.FindItems(filter.only_item_ids)) {
      if (item_index) allowed_mask.Include(*item_index);
    }
    mask.IntersectWith(allowed_mask);
  }
  for (const auto item_index : target.FindItems(filter.exclude_item_ids)) {
    if (item_index) mask.Exclude(*item_index);
  }
  return mask;
}

TopKSearch PrepareSearch(const Query& query, const ScoringContext& context,
                         std::optional<Hit> cursor, v1::Unrecognized& unrecognized) {
  ItemMask mask = BuildFilterMask(context.target, query.filter, unrecognized);
  if (!query.include_history) ExcludeHistoryItems(context, mask);
  return context.scorer->CreateSearch(query.page_size + 1, std::move(mask), cursor);
}

}  // namespace bridgerec
