#include "core/association/baskets.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "core/base/string_util.h"
#include "core/base/thread_pool.h"
#include "core/dataset/catalog.h"
#include "core/dataset/catalog_view.h"
#include "core/dataset/dataset.h"
#include "core/dataset/domain.h"
#include "core/dataset/event.h"
#include "core/dataset/variant_index.h"

namespace bridgerec {
namespace {

// An order id and an element of that order.
using OrderElement = std::pair<uint32_t, uint32_t>;

// Appends to `rows` one row for each run of equal order ids in `elements`, or an empty row if there
// are no elements.
void AppendTransactions(std::span<const OrderElement> elements, Ragged<uint32_t>& rows) {
  for (size_t i = 0; i < elements.size(); ++i) {
    if (i > 0 && elements[i].first != elements[i - 1].first) rows.EndRow();
    rows.values.push_back(elements[i].second);
  }
  rows.EndRow();
}

}  // namespace

Baskets::Baskets(const Dataset& dataset, const BasketOptions& options,
                 const ThreadPool& thread_pool)
    : dataset_(dataset), options_(options), baskets_by_domain_(dataset.domains.size()) {
  thread_pool.ParallelFor(baskets_by_domain_.size(), [&](size_t domain_index) {
    const Domain& domain = dataset.domains[domain_index];
    DomainBaskets& baskets = baskets_by_domain_[domain_index];
    CollectItems(domain, baskets);
    if (options.category_catalog != nullptr) CollectCategories(domain, baskets);
  });
}

void Baskets::CollectItems(const Domain& domain, DomainBaskets& baskets) const {
  // Per-order events are not merged, so negative feedback is an event apart from the purchase.
  std::vector<ItemIndex> negative_items;
  for (uint32_t user_index = 0; user_index < dataset_.histories.size(); ++user_index) {
    const History history = dataset_.histories[user_index];
    negative_items.clear();
    for (const Event& event : options_.per_order ? history : History()) {
      if (!event.is_positive() || event.is_dislike()) negative_items.push_back(event.item_index);
    }
    std::ranges::sort(negative_items);
    for (const Event& event : history) {
      const std::optional<DomainItemIndex> index = domain.ToDomainItemIndex(event.item_index);
      if (!index || !event.is_positive() ||
          std::ranges::binary_search(negative_items, event.item_index)) {
        continue;
      }
      baskets.items.values.push_back({options_.per_order ? event.time : 0, *index});
    }
    if (baskets.items.values.size() == baskets.items.offsets.back()) continue;
    baskets.user_indexes.push_back(user_index);
    baskets.items.EndRow();
  }
}

void Baskets::CollectCategories(const Domain& domain, DomainBaskets& baskets) const {
  const VariantIndex* section = options_.category_catalog->FindSection(domain);
  for (const DomainItemIndex index : domain.indexes()) {
    const CatalogItem* item = section ? section->FindItem(domain.GetItemId(index)) : nullptr;
    for (const std::string_view name :
         SplitCategories(item ? std::string_view(item->categories) : "")) {
      // The category that defines the domain is in every transaction, and carries no information.
      if (!EqualsIgnoreCase(name, domain.name))
        baskets.item_categories.values.push_back(baskets.category_names.Add(name));
    }
    baskets.item_categories.EndRow();
  }
}

uint32_t Baskets::GetElementCount(uint32_t domain_index) const {
  return static_cast<uint32_t>(options_.category_catalog
                                   ? baskets_by_domain_[domain_index].category_names.size()
                                   : dataset_.domains[domain_index].size());
}

std::string_view Baskets::GetElementName(uint32_t domain_index, uint32_t element) const {
  return options_.category_catalog
             ? baskets_by_domain_[domain_index].category_names[element]
             : dataset_.domains[domain_index].GetItemId(DomainItemIndex(element));
}

Transactions Baskets::JoinDomainWithItself(uint32_t domain_index, size_t max_event_count) const {
  const DomainBaskets& baskets = baskets_by_domain_[domain_index];
  const uint32_t item_count = GetElementCount(domain_index);
  Transactions transactions{baskets.user_indexes.size(), item_count, 2 * item_count};
  for (size_t row = 0; row < baskets.items.size(); ++row) {
    const std::span<const BasketItem> items = baskets.items[row];
    for (const uint32_t first_element : {0U, item_count}) {
      for (const BasketItem& item : items.last(std::min(items.size(), max_event_count)))
        transactions.rows.values.push_back(first_element + item.item_index.value());
    }
    transactions.rows.EndRow();
  }
  return transactions;
}

Transactions Baskets::JoinDomains(uint32_t source_index, uint32_t target_index) const {
  Transactions transactions{.first_target_element = GetElementCount(source_index)};
  transactions.element_count = transactions.first_target_element + GetElementCount(target_index);
  const Domain& source_domain = dataset_.domains[source_index];
  const Domain& target_domain = dataset_.domains[target_index];
  const DomainBaskets& source = baskets_by_domain_[source_index];
  const DomainBaskets& target = baskets_by_domain_[target_index];

  std::vector<OrderElement> elements;  // Of the current user.
  const auto add_elements = [&](const DomainBaskets& baskets, const BasketItem& item,
                                uint32_t first_element) {
    if (options_.category_catalog == nullptr) {
      elements.emplace_back(item.order_id, first_element + item.item_index.value());
      return;
    }
    for (const uint32_t category_index : baskets.item_categories[item.item_index.value()])
      elements.emplace_back(item.order_id, first_element + category_index);
  };

  // A merge join on the user index.
  size_t target_row = 0;
  for (size_t source_row = 0; source_row < source.user_indexes.size(); ++source_row) {
    const uint32_t user_index = source.user_indexes[source_row];
    while (target_row < target.user_indexes.size() && target.user_indexes[target_row] < user_index)
      ++target_row;
    if (target_row == target.user_indexes.size()) break;
    if (target.user_indexes[target_row] != user_index) continue;
    elements.clear();
    bool has_source_item = false;
    for (const BasketItem& item : source.items[source_row]) {
      if (target_domain.Contains(source_domain.ToItemIndex(item.item_index))) continue;
      has_source_item = true;
      add_elements(source, item, 0);
    }
    if (!has_source_item) continue;
    for (const BasketItem& item : target.items[target_row])
      add_elements(target, item, transactions.first_target_element);
    ++transactions.shared_user_count;
    if (options_.per_order || options_.category_catalog != nullptr) {
      std::ranges::sort(elements);
      elements.erase(std::ranges::unique(elements).begin(), elements.end());
    }
    AppendTransactions(elements, transactions.rows);
  }
  return transactions;
}

}  // namespace bridgerec
