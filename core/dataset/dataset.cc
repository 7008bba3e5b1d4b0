#include "core/dataset/dataset.h"

#include <algorithm>

#include "core/base/string_util.h"

namespace bridgerec {

size_t Dataset::item_count() const {
  size_t count = 0;
  for (const Domain& domain : domains) count = std::max(count, domain.index_map.item_index_limit());
  return count;
}

const Domain& Dataset::GetDomainOfItem(ItemIndex item_index) const {
  return *std::ranges::find_if(domains,
                               [&](const Domain& domain) { return domain.Contains(item_index); });
}

const Domain* Dataset::FindDomain(std::string_view name) const {
  const auto found = std::ranges::find_if(
      domains, [&](const Domain& domain) { return EqualsIgnoreCase(domain.name, name); });
  return found == domains.end() ? nullptr : &*found;
}

std::vector<bool> Dataset::BuildItemMask(std::span<const uint32_t> domain_indexes) const {
  std::vector<bool> mask(item_count());
  for (const uint32_t domain_index : domain_indexes) {
    for (const ItemIndex item_index : domains[domain_index].index_map.item_indexes())
      mask[item_index.value()] = true;
  }
  return mask;
}

}  // namespace bridgerec
