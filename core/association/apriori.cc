#include "core/association/apriori.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <limits>
#include <map>
#include <utility>

#include "core/association/cooccurrence_counter.h"

namespace bridgerec {
namespace {

constexpr uint32_t kInfrequentRank = std::numeric_limits<uint32_t>::max();

// Mines itemsets of frequency ranks, where 0 is the most frequent element. An itemset is extended
// only by a rank below all of its own, so each is generated once, from a frequent itemset.
class AprioriMiner {
 public:
  AprioriMiner(const Ragged<uint32_t>& transactions, uint32_t element_count, uint32_t min_count,
               size_t max_rule_count)
      : min_count_(min_count), max_rule_count_(max_rule_count) {
    std::vector<uint32_t> counts(element_count);
    for (const uint32_t element : transactions.values) ++counts[element];
    for (uint32_t element = 0; element < element_count; ++element) {
      if (counts[element] >= min_count) element_by_rank_.push_back(element);
    }
    std::ranges::stable_sort(element_by_rank_, std::greater(),
                             [&](uint32_t element) { return counts[element]; });
    std::vector<uint32_t> rank_by_element(element_count, kInfrequentRank);
    for (uint32_t rank = 0; rank < element_by_rank_.size(); ++rank) {
      rank_by_element[element_by_rank_[rank]] = rank;
      itemsets_.push_back({{rank}, 1, counts[element_by_rank_[rank]]});
    }
    rows_by_rank_ = GroupByRow<uint32_t>(element_by_rank_.size(), [&](const auto& emit) {
      for (uint32_t row = 0; row < transactions.size(); ++row) {
        for (const uint32_t element : transactions[row]) {
          if (rank_by_element[element] != kInfrequentRank) emit(rank_by_element[element], row);
        }
      }
    });
    ranks_by_row_ = GroupByRow<uint32_t>(transactions.size(), [&](const auto& emit) {
      for (uint32_t rank = 0; rank < rows_by_rank_.size(); ++rank) {
        for (const uint32_t row : rows_by_rank_[rank]) emit(row, rank);
      }
    });
  }

  FrequentItemsets MineItemsets(size_t max_length) && {
    RankCounter counter(element_by_rank_.size());
    for (size_t length = 1; length < max_length; ++length) {
      std::vector<Itemset> level;
      std::ranges::copy_if(itemsets_, std::back_inserter(level),
                           [&](const Itemset& itemset) { return itemset.length == length; });
      // Extending the most frequent first raises min_count_ early, which prunes the others.
      std::ranges::stable_sort(level, std::greater(), &Itemset::count);
      for (const Itemset& itemset : level) {
        if (itemset.count >= min_count_) ExtendItemset(itemset, counter);
      }
    }
    RemoveInfrequentItemsets();
    for (Itemset& itemset : itemsets_) {
      for (uint32_t i = 0; i < itemset.length; ++i)
        itemset.elements[i] = element_by_rank_[itemset.elements[i]];
    }
    return {min_count_, std::move(itemsets_)};
  }

 private:
  using RankCounter = CooccurrenceCounter<CooccurrenceCount>;

  // Adds each frequent itemset that consists of `itemset` and one lower rank.
  void ExtendItemset(const Itemset& itemset, RankCounter& counter) {
    for (const uint32_t row : rows_by_rank_[itemset.view().back()]) {
      const std::span<const uint32_t> ranks = ranks_by_row_[row];
      const auto is_in_row = [&](uint32_t rank) { return std::ranges::binary_search(ranks, rank); };
      if (!std::ranges::all_of(itemset.view().first(itemset.length - 1), is_in_row)) continue;
      // The row contains lowest_rank, which ends the loop.
      const uint32_t lowest_rank = itemset.elements[0];
      for (const uint32_t* rank = ranks.data(); *rank < lowest_rank; ++rank) counter.Add(*rank);
    }
    counter.Drain([&](uint32_t rank, CooccurrenceCount cooccurrence) {
      if (cooccurrence.count < min_count_) return;
      Itemset extended{{rank}, itemset.length + 1, cooccurrence.count};
      std::ranges::copy(itemset.view(), extended.elements.begin() + 1);
      AddItemset(extended);
    });
  }

  // Adds `itemset`, and raises min_count_ until rule_count_ is at most max_rule_count_.
  void AddItemset(const Itemset& itemset) {
    itemsets_.push_back(itemset);
    rule_count_by_support_[itemset.count] += itemset.candidate_rule_count();
    rule_count_ += itemset.candidate_rule_count();
    while (rule_count_ > max_rule_count_) {
      const auto lowest_support = rule_count_by_support_.begin();
      min_count_ = lowest_support->first + 1;
      rule_count_ -= lowest_support->second;
      rule_count_by_support_.erase(lowest_support);
    }
    if (itemsets_.size() > element_by_rank_.size() + max_rule_count_) RemoveInfrequentItemsets();
  }

  void RemoveInfrequentItemsets() {
    std::erase_if(itemsets_, [&](const Itemset& itemset) { return itemset.count < min_count_; });
  }

  uint32_t min_count_;
  size_t max_rule_count_;
  std::vector<uint32_t> element_by_rank_;
  Ragged<uint32_t> rows_by_rank_;  // The transactions that contain each rank.
  Ragged<uint32_t> ranks_by_row_;  // Ascending in each transaction.
  std::vector<Itemset> itemsets_;
  std::map<uint32_t, size_t> rule_count_by_support_;
  size_t rule_count_ = 0;  // The candidate rules of the itemsets that meet min_count_.
};

}  // namespace

FrequentItemsets FindFrequentItemsets(const Ragged<uint32_t>& transactions, uint32_t element_count,
                                      uint32_t min_count, size_t max_length,
                                      size_t max_rule_count) {
  return AprioriMiner(transactions, element_count, std::max(min_count, 1U), max_rule_count)
      .MineItemsets(max_length);
}

}  // namespace bridgerec
