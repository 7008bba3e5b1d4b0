#include "core/serving/domain_catalog_index.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <absl/strings/ascii.h>

#include "core/base/hash.h"
#include "core/dataset/catalog.h"
#include "core/dataset/catalog_view.h"
#include "core/dataset/variant_index.h"
#include "core/retrieval/scan_kernel.h"

namespace bridgerec {
namespace {

std::string ToLowerCase(std::string_view name) {
  return absl::AsciiStrToLower({name.data(), name.size()});
}

}  // namespace

DomainCatalogIndex::DomainCatalogIndex(const Domain& domain, const CatalogView& catalog)
    : domain_(domain) {
  std::vector<std::pair<uint64_t, std::string_view>> cold_items;
  for (const std::string_view id : catalog.ListColdItems(domain))
    cold_items.emplace_back(StableHash(id), id);
  std::ranges::sort(cold_items);
  for (const auto& [id_hash, id] : cold_items) cold_item_ids_.Add(id);

  const VariantIndex* section = catalog.FindSection(domain);
  listed_item_mask_ = available_item_mask_ = ItemMask(size(), section == nullptr);
  if (section == nullptr) return;
  std::vector<const CatalogItem*> items(size());
  for (const DomainItemIndex item_index : DomainItemIndex::Range(size())) {
    const CatalogItem* item = items[item_index.value()] = section->FindItem(GetItemId(item_index));
    titles_.AddRow(item == nullptr ? std::string_view() : item->title);
    if (item != nullptr) listed_item_mask_.Include(item_index);
    if (item != nullptr && item->available) available_item_mask_.Include(item_index);
  }
  IndexCategories(items);
  IndexVariants(*section);
}

void DomainCatalogIndex::IndexCategories(std::span<const CatalogItem* const> items) {
  std::vector<std::pair<uint32_t, DomainItemIndex>> memberships;
  for (const DomainItemIndex item_index : DomainItemIndex::Range(items.size())) {
    const CatalogItem* item = items[item_index.value()];
    if (item == nullptr) continue;
    for (const std::string_view name : SplitCategories(item->categories))
      memberships.emplace_back(category_names_.Add(ToLowerCase(name)), item_index);
  }
  items_by_category_ = GroupByRow<DomainItemIndex>(category_names_.size(), [&](const auto& emit) {
    for (const auto& [category_index, item_index] : memberships) emit(category_index, item_index);
  });
  mask_by_category_.resize(items_by_category_.size());
  for (size_t category_index = 0; category_index < items_by_category_.size(); ++category_index) {
    if (items_by_category_[category_index].size() <= CountBlocks(size())) continue;
    ItemMask& mask = mask_by_category_[category_index] = ItemMask(size(), false);
    for (const DomainItemIndex item_index : items_by_category_[category_index])
      mask.Include(item_index);
  }
}

void DomainCatalogIndex::IndexVariants(const VariantIndex& section) {
  const CatalogSection& rows = section.rows();
  for (uint32_t row_index = 0; row_index < rows.items.size(); ++row_index) {
    if (rows.items[row_index].parent.empty()) continue;
    const std::string_view variant_id = rows.ids[row_index];
    if (FindItem(variant_id)) continue;
    const std::optional<DomainItemIndex> product_index =
        FindItem(section.products().ids[*section.FindProduct(variant_id)]);
    if (!product_index) continue;
    variant_ids_.Add(variant_id);
    product_by_variant_.push_back(*product_index);
  }
}

std::optional<DomainItemIndex> DomainCatalogIndex::FindItem(std::string_view id) const {
  if (const auto item_index = domain_.FindItem(id)) return item_index;
  if (const auto cold_index = cold_item_ids_.Find(id))
    return DomainItemIndex(static_cast<uint32_t>(domain_.size() + *cold_index));
  if (const auto variant_index = variant_ids_.Find(id)) return product_by_variant_[*variant_index];
  return std::nullopt;
}

std::string_view DomainCatalogIndex::GetItemId(DomainItemIndex item_index) const {
  return IsColdItem(item_index) ? cold_item_ids_[item_index.value() - domain_.size()]
                                : domain_.GetItemId(item_index);
}

std::string_view DomainCatalogIndex::GetTitle(DomainItemIndex item_index) const {
  if (item_index.value() >= titles_.size()) return {};
  return std::string_view(titles_[item_index.value()]);
}

bool DomainCatalogIndex::IncludeCategory(std::string_view name, ItemMask& item_mask) const {
  const std::optional<uint32_t> category_index = category_names_.Find(ToLowerCase(name));
  if (!category_index) return false;
  if (mask_by_category_[*category_index].size() > 0) {
    item_mask.Include(mask_by_category_[*category_index]);
  } else {
    for (const DomainItemIndex item_index : items_by_category_[*category_index])
      item_mask.Include(item_index);
  }
  return true;
}

DomainItemIndex DomainCatalogIndex::FindLastColdItemUpTo(uint64_t id_hash) const {
  const auto cold_indexes = std::views::iota(0U, static_cast<uint32_t>(cold_item_ids_.size()));
  const auto end = std::ranges::partition_point(cold_indexes, [&](uint32_t cold_index) {
    return StableHash(cold_item_ids_[cold_index]) <= id_hash;
  });
  return DomainItemIndex(static_cast<uint32_t>(domain_.size() + (end - cold_indexes.begin()) - 1));
}

}  // namespace bridgerec
