#include "core/dataset/domain_stats.h"

#include <span>
#include <utility>

namespace bridgerec {

std::vector<DomainStats> ComputeDomainStats(const Dataset& dataset) {
  const Ragged<uint32_t> item_domains =
      GroupByRow<uint32_t>(dataset.item_count(), [&](const auto& emit) {
        for (const Domain& domain : dataset.domains) {
          for (const ItemIndex item_index : domain.index_map.item_indexes())
            emit(item_index.value(), dataset.GetDomainIndex(domain));
        }
      });
  std::vector<DomainStats> stats(dataset.domains.size());
  for (size_t item = 0; item < item_domains.size(); ++item) {
    for (const uint32_t domain_index : item_domains[item])
      stats[domain_index].shared_item_count += item_domains[item].size() > 1 ? 1 : 0;
  }

  // If every item is in one domain, the values are indexed by item, which saves reading offsets.
  const bool are_domains_disjoint = item_domains.values.size() == item_domains.size();
  std::vector<size_t> user_event_counts(stats.size());  // All zero between users.
  std::vector<uint32_t> user_domains;
  for (size_t user_index = 0; user_index < dataset.histories.size(); ++user_index) {
    const History history = dataset.histories[user_index];
    for (const Event& event : history) {
      const uint32_t item = event.item_index.value();
      const std::span domains =
          are_domains_disjoint ? std::span(&item_domains.values[item], 1) : item_domains[item];
      for (const uint32_t domain_index : domains) {
        if (user_event_counts[domain_index]++ == 0) user_domains.push_back(domain_index);
        stats[domain_index].shared_event_count += domains.size() > 1 ? 1 : 0;
      }
    }
    for (const uint32_t domain_index : user_domains) {
      const size_t event_count = std::exchange(user_event_counts[domain_index], 0);
      stats[domain_index].event_count += event_count;
      stats[domain_index].user_count += 1;
      stats[domain_index].shared_user_count += event_count < history.size() ? 1 : 0;
    }
    user_domains.clear();
  }
  return stats;
}

}  // namespace bridgerec
