#include "core/dataset/reindex.h"

#include <algorithm>
#include <span>
#include <string_view>
#include <utility>

namespace bridgerec {
namespace {

constexpr size_t kUserGrainSize = 4096;

// Returns each item's sales in thousandths of a purchase, or -1 for an item without events. Integer
// sums do not depend on the order of the events.
std::vector<int64_t> CountSales(std::span<const History> histories, size_t item_count) {
  std::vector<int64_t> sales(item_count, -1);
  for (const History history : histories) {
    for (const Event& event : history) {
      int64_t& item_sales = sales[event.item_index.value()];
      item_sales = std::max<int64_t>(item_sales, 0) + static_cast<int64_t>(1000 * event.weight);
    }
  }
  return sales;
}

// Sets the domains and new_item_indexes of `result`.
void ReindexItems(const Dataset& source, std::span<const int64_t> sales, ReindexResult& result) {
  result.new_item_indexes.resize(sales.size());
  uint32_t item_count = 0;
  for (const Domain& domain : source.domains) {
    const auto get_sales = [&](DomainItemIndex index) {
      return sales[domain.ToItemIndex(index).value()];
    };
    std::vector<DomainItemIndex> order;
    for (const DomainItemIndex index : domain.indexes()) {
      if (get_sales(index) >= 0) order.push_back(index);
    }
    std::ranges::sort(order, {}, [&](DomainItemIndex index) {
      return std::pair(-get_sales(index), domain.GetItemId(index));
    });
    Ragged<char> ids;
    std::vector<ItemIndex> item_indexes;
    for (const DomainItemIndex index : order) {
      std::optional<ItemIndex>& new_index =
          result.new_item_indexes[domain.ToItemIndex(index).value()];
      if (!new_index) new_index = ItemIndex(item_count++);
      ids.AddRow(domain.GetItemId(index));
      item_indexes.push_back(*new_index);
    }
    result.dataset.domains.push_back({domain.name, IdDictionary(std::move(ids)),
                                      ItemIndexMap(std::move(item_indexes)), domain.scale});
  }
}

}  // namespace

ReindexResult ReindexDataset(const Dataset& source, Ragged<Event> events,
                             const ThreadPool& thread_pool, DuplicatePolicy duplicate_policy) {
  const bool should_merge = duplicate_policy == DuplicatePolicy::kMerge;
  std::vector<History> user_events(events.size());
  thread_pool.ParallelForRanges(user_events.size(), kUserGrainSize, [&](size_t first, size_t size) {
    for (size_t user_index = first; user_index < first + size; ++user_index) {
      const std::span row = events.MutableRow(user_index);
      user_events[user_index] = row.first(should_merge ? MergeDuplicateEvents(row) : row.size());
    }
  });
  ReindexResult result{{.event_types = source.event_types}};
  ReindexItems(source, CountSales(user_events, source.item_count()), result);

  std::vector<std::pair<std::string_view, uint32_t>> users;  // Ids and old indexes.
  for (uint32_t user_index = 0; user_index < user_events.size(); ++user_index) {
    if (!user_events[user_index].empty())
      users.emplace_back(source.user_ids[user_index], user_index);
  }
  std::ranges::sort(users);
  Ragged<char> ids;
  Ragged<Event>& histories = result.dataset.histories;
  for (const auto& [id, old_index] : users) {
    ids.AddRow(id);
    histories.offsets.push_back(histories.offsets.back() + user_events[old_index].size());
  }
  result.dataset.user_ids = IdDictionary(std::move(ids));
  histories.values.resize(histories.offsets.back());
  thread_pool.ParallelForRanges(users.size(), kUserGrainSize, [&](size_t first, size_t size) {
    for (size_t user_index = first; user_index < first + size; ++user_index) {
      const std::span row = histories.MutableRow(user_index);
      std::ranges::copy(user_events[users[user_index].second], row.begin());
      for (Event& event : row)
        event.item_index = *result.new_item_indexes[event.item_index.value()];
      if (should_merge) SortHistory(row);
    }
  });
  return result;
}

}  // namespace bridgerec
