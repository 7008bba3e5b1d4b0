#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/base/id_dictionary.h"
#include "core/base/ragged.h"
#include "core/dataset/item_index.h"

namespace bridgerec {

class CatalogView;
struct Dataset;
struct Domain;
class ThreadPool;

// Defines a transaction and its elements.
struct BasketOptions {
  // If true, a transaction is one user's events with the same Event::time, which requires
  // DuplicatePolicy::kKeep. Otherwise it is all of the user's events.
  bool per_order = false;
  // If set, the elements are the items' categories in this catalog. Otherwise they are the items.
  const CatalogView* category_catalog = nullptr;
};

// The transactions over a source and a target domain, of the users with a positive event in both.
// An element is a DomainItemIndex value or a category index, plus first_target_element if it is the
// target's.
struct Transactions {
  size_t shared_user_count = 0;
  uint32_t first_target_element = 0;
  uint32_t element_count = 0;
  Ragged<uint32_t> rows;  // The distinct elements of each transaction.
};

// The positive events of a dataset, grouped by domain once so that any two domains join quickly.
// Immutable, so thread-safe.
class Baskets {
 public:
  // Keeps references to `dataset` and options.category_catalog, which must outlive this object.
  Baskets(const Dataset& dataset, const BasketOptions& options, const ThreadPool& thread_pool);

  // Returns the transactions of the domains at `source_index` and `target_index`. An item that is
  // in both counts as the target's.
  Transactions JoinDomains(uint32_t source_index, uint32_t target_index) const;

  // Returns one transaction per user with the domain at `domain_index` as both source and target:
  // it holds the user's last `max_event_count` items once on each side. The elements must be items.
  Transactions JoinDomainWithItself(uint32_t domain_index, size_t max_event_count) const;

  // Returns the item id or category name of `element`, which counts from 0 in the domain at
  // `domain_index`. The result is valid as long as this object is.
  std::string_view GetElementName(uint32_t domain_index, uint32_t element) const;

  const Dataset& dataset() const { return dataset_; }

 private:
  struct BasketItem {
    uint32_t order_id;  // 0 unless per_order.
    DomainItemIndex item_index;
  };

  struct DomainBaskets {
    std::vector<uint32_t> user_indexes;  // Ascending.
    Ragged<BasketItem> items;            // A row for each of user_indexes.
    IdDictionary category_names;
    Ragged<uint32_t> item_categories;  // By DomainItemIndex: indexes in category_names.
  };

  void CollectItems(const Domain& domain, DomainBaskets& baskets) const;
  void CollectCategories(const Domain& domain, DomainBaskets& baskets) const;
  uint32_t GetElementCount(uint32_t domain_index) const;

  const Dataset& dataset_;
  BasketOptions options_;
  std::vector<DomainBaskets> baskets_by_domain_;
};

}  // namespace bridgerec
