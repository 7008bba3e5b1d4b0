#include "core/dataset/catalog_view.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/base/status.h"

namespace bridgerec {

CatalogView::CatalogView(NameMap<VariantIndex> sections, const Dataset& dataset)
    : dataset_(dataset), sections_(std::move(sections)) {
  const auto unnamed = sections_.find("");
  for (const Domain& domain : dataset.domains) {
    const auto is_in_unnamed_section = [&](DomainItemIndex index) {
      return unnamed->second.FindProduct(domain.GetItemId(index)).has_value();
    };
    const VariantIndex* section = nullptr;
    if (const auto named = sections_.find(domain.name); named != sections_.end()) {
      section = &named->second;
    } else if (unnamed != sections_.end() &&
               std::ranges::any_of(domain.indexes(), is_in_unnamed_section)) {
      section = &unnamed->second;
    }
    section_by_domain_.push_back(section);
  }
}

std::vector<std::string_view> CatalogView::ListColdItems(const Domain& domain) const {
  std::vector<std::string_view> cold_ids;
  const VariantIndex* section = FindSection(domain);
  if (section == nullptr) return cold_ids;
  const CatalogSection& products = section->products();
  std::vector<bool> has_events(products.items.size());
  for (const DomainItemIndex index : domain.indexes()) {
    if (const auto product = section->FindProduct(domain.GetItemId(index)))
      has_events[*product] = true;
  }
  const auto has_domain_category = [&](const CatalogItem& item) {
    return std::ranges::any_of(SplitCategories(item.categories), [&](std::string_view category) {
      return EqualsIgnoreCase(category, domain.name);
    });
  };
  // If several domains share the section, or its categories name this one, a product belongs to the
  // domain only if its own categories do.
  const bool owns_section = sections_.contains(domain.name) ||
                            (std::ranges::count(section_by_domain_, section) == 1 &&
                             std::ranges::none_of(products.items, has_domain_category));
  for (uint32_t product = 0; product < has_events.size(); ++product) {
    if (!has_events[product] && (owns_section || has_domain_category(products.items[product])))
      cold_ids.push_back(products.ids[product]);
  }
  return cold_ids;
}

absl::Status CatalogView::CheckUnambiguous() const {
  const auto unnamed = sections_.find("");
  if (unnamed == sections_.end()) return absl::OkStatus();
  const IdDictionary& product_ids = unnamed->second.products().ids;
  std::vector<std::optional<ItemIndex>> item_by_product(product_ids.size());
  for (const Domain& domain : dataset_.domains) {
    if (FindSection(domain) != &unnamed->second) continue;
    size_t listed_count = 0;
    size_t collision_count = 0;
    for (const DomainItemIndex index : domain.indexes()) {
      const auto product = product_ids.Find(domain.GetItemId(index));
      if (!product) continue;
      ++listed_count;
      const auto previous = std::exchange(item_by_product[*product], domain.ToItemIndex(index));
      collision_count += previous && *previous != domain.ToItemIndex(index) ? 1 : 0;
    }
    // A few products may be sold in two domains; this many means that each domain has its own ids.
    if (collision_count > listed_count / 5) {
      return WithRemedy(
          InvalidArgumentError(
              "{} catalog ids identify one item in {} and a different item in another domain",
              collision_count, domain.name),
          CatalogRemedy::kNameDomain);
    }
  }
  return absl::OkStatus();
}

std::vector<CatalogCoverage> CatalogView::ComputeCoverage() const {
  std::vector<CatalogCoverage> coverages;
  for (const Domain& domain : dataset_.domains) {
    const VariantIndex* section = FindSection(domain);
    if (section == nullptr) continue;
    CatalogCoverage coverage{.domain_name = domain.name,
                             .item_count = domain.size(),
                             .cold_item_count = ListColdItems(domain).size()};
    for (const DomainItemIndex index : domain.indexes()) {
      const CatalogItem* item = section->FindItem(domain.GetItemId(index));
      coverage.missing_count += item == nullptr ? 1 : 0;
      coverage.unavailable_count += item != nullptr && !item->available ? 1 : 0;
    }
    coverages.push_back(std::move(coverage));
  }
  return coverages;
}

}  // namespace bridgerec
