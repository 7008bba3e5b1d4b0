#include "core/train/nipt/mine_rules.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "core/association/cooccurrence_counter.h"
#include "core/base/ragged.h"
#include "core/dataset/dataset.h"
#include "core/dataset/item_index.h"
#include "core/model/cooccurrence_model.h"
#include "core/train/nipt/hyperparameters.h"

namespace bridgerec {
namespace {

// Rules, each with its antecedent in the index space `IndexType`.
template <typename IndexType>
using RuleList = std::vector<std::pair<IndexType, ItemRule>>;

// Returns the target items of each transaction that have at least kMinRuleSupport transactions.
Ragged<DomainItemIndex> ListFrequentTargetItems(const Transactions& transactions,
                                                const Ragged<uint32_t>& rows_by_element) {
  const uint32_t first_target = transactions.first_target_element;
  Ragged<DomainItemIndex> items;
  for (size_t row = 0; row < transactions.rows.size(); ++row) {
    for (const uint32_t element : transactions.rows[row]) {
      if (element >= first_target && rows_by_element[element].size() >= kMinRuleSupport)
        items.values.emplace_back(element - first_target);
    }
    items.EndRow();
  }
  return items;
}

// Keeps, in no order, the max_rules_per_item `rules` whose support most exceeds the expected one.
void KeepStrongestRules(std::vector<ItemRule>& rules) {
  const auto last =
      rules.begin() + std::min(rules.size(), kNiptHyperparameters.rules.max_rules_per_item);
  std::ranges::nth_element(rules, last, std::greater(), [](const ItemRule& rule) {
    return std::pair(rule.support_count * (1 - 1 / rule.lift), rule.consequent);
  });
  rules.erase(last, rules.end());
}

// Returns the rules from the source items of `transactions` to its target items, in shards.
std::vector<RuleList<DomainItemIndex>> MineDomainPair(const Transactions& transactions,
                                                      const ThreadPool& thread_pool) {
  constexpr uint32_t kShardCount = 8;
  const uint32_t first_target = transactions.first_target_element;
  const Ragged<uint32_t> rows_by_element =
      GroupByRow<uint32_t>(transactions.element_count, [&](const auto& emit) {
        for (uint32_t row = 0; row < transactions.rows.size(); ++row) {
          for (const uint32_t element : transactions.rows[row]) emit(element, row);
        }
      });
  const Ragged<DomainItemIndex> target_items =
      ListFrequentTargetItems(transactions, rows_by_element);

  std::vector<RuleList<DomainItemIndex>> shards(kShardCount);
  thread_pool.ParallelFor(kShardCount, [&](size_t shard_index) {
    CooccurrenceCounter<CooccurrenceCount, DomainItemIndex> counter(transactions.element_count -
                                                                    first_target);
    std::vector<ItemRule> rules;
    for (uint32_t antecedent = shard_index; antecedent < first_target; antecedent += kShardCount) {
      const std::span<const uint32_t> rows = rows_by_element[antecedent];
      if (rows.size() < kMinRuleSupport) continue;
      for (const uint32_t row : rows) {
        for (const DomainItemIndex consequent : target_items[row]) counter.Add(consequent);
      }
      rules.clear();
      counter.Drain([&](DomainItemIndex consequent, CooccurrenceCount support) {
        if (support.count < kMinRuleSupport) return;
        const float confidence = static_cast<float>(support.count) / rows.size();
        const float lift = confidence * target_items.size() /
                           rows_by_element[first_target + consequent.value()].size();
        if (lift > 1) rules.push_back({consequent, support.count, confidence, lift});
      });
      KeepStrongestRules(rules);
      for (const ItemRule& rule : rules)
        shards[shard_index].emplace_back(DomainItemIndex(antecedent), rule);
    }
  });
  return shards;
}

}  // namespace

ItemRules MineRules(const Baskets& baskets, uint32_t target_domain_index,
                    std::span<const uint32_t> source_domain_indexes,
                    const ThreadPool& thread_pool) {
  const Dataset& dataset = baskets.dataset();
  std::vector<uint32_t> domain_indexes(source_domain_indexes.begin(), source_domain_indexes.end());
  domain_indexes.push_back(target_domain_index);
  RuleList<ItemIndex> rules;
  for (const uint32_t domain_index : domain_indexes) {
    const bool is_target = domain_index == target_domain_index;
    const std::vector<RuleList<DomainItemIndex>> shards = MineDomainPair(
        is_target ? baskets.JoinDomainWithItself(domain_index, kMaxCooccurrenceEvents)
                  : baskets.JoinDomains(domain_index, target_domain_index),
        thread_pool);
    for (const RuleList<DomainItemIndex>& shard : shards) {
      for (const auto& [antecedent, rule] : shard) {
        if (is_target && antecedent == rule.consequent) continue;
        rules.emplace_back(dataset.domains[domain_index].ToItemIndex(antecedent), rule);
      }
    }
  }
  // An item in two sources has a rule from each, and the first is kept.
  const auto get_key = [](const auto& entry) {
    return std::pair(entry.first, entry.second.consequent);
  };
  std::ranges::stable_sort(rules, {}, get_key);
  rules.erase(std::ranges::unique(rules, {}, get_key).begin(), rules.end());
  return {GroupByRow<ItemRule>(dataset.item_count(), [&](const auto& emit) {
    for (const auto& [antecedent, rule] : rules) emit(antecedent.value(), rule);
  })};
}

}  // namespace bridgerec
