#include "core/association/rules.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <string>

#include <absl/container/flat_hash_map.h>

#include "core/association/remedy.h"
#include "core/base/status.h"
#include "core/base/thread_pool.h"
#include "core/dataset/dataset.h"

namespace bridgerec {
namespace {

// Absorbs rounding error, so that ceil(0.07 * 100) is 7 and not 8.
constexpr double kTolerance = 1e-9;

// Calls `visit` for each rule of `itemsets` that meets `min_confidence`, and counts it in
// `association`.
void GenerateRules(const Transactions& transactions, std::span<const Itemset> itemsets,
                   double min_confidence, Association& association, RuleVisitor visit) {
  using ItemsetKey = std::pair<std::array<uint32_t, kMaxItemsetLength>, uint32_t>;
  absl::flat_hash_map<ItemsetKey, uint32_t> count_by_itemset;
  const uint32_t max_length =
      itemsets.empty() ? 0 : std::ranges::max(itemsets, {}, &Itemset::length).length;
  for (const Itemset& itemset : itemsets) {
    if (itemset.length < max_length)
      count_by_itemset[{itemset.elements, itemset.length}] = itemset.count;
  }
  const auto transaction_count = static_cast<double>(transactions.rows.size());
  const auto is_in_target = [&](uint32_t element) {
    return element >= transactions.first_target_element;
  };
  for (const Itemset& itemset : itemsets) {
    const bool is_cross_domain = std::ranges::any_of(itemset.view(), is_in_target) &&
                                 !std::ranges::all_of(itemset.view(), is_in_target);
    for (size_t mask = 1; mask <= itemset.candidate_rule_count(); ++mask) {
      Rule rule{.count = itemset.count,
                .support = itemset.count / transaction_count,
                .is_cross_domain = is_cross_domain};
      for (uint32_t i = 0; i < itemset.length; ++i) {
        Itemset& side = (mask >> i & 1) != 0 ? rule.antecedent : rule.consequent;
        side.elements[side.length++] = itemset.elements[i];
      }
      for (Itemset* side : {&rule.antecedent, &rule.consequent}) {
        side->count = count_by_itemset.at({side->elements, side->length});
      }
      rule.confidence = static_cast<double>(itemset.count) / rule.antecedent.count;
      if (rule.confidence < min_confidence - kTolerance) continue;
      rule.lift = rule.confidence * transaction_count / rule.consequent.count;
      association.rule_count += 1;
      association.cross_rule_count += is_cross_domain ? 1 : 0;
      visit(transactions, rule);
    }
  }
}

// Returns count / transaction_count, rounded up to two significant digits so that it can be typed.
double RoundUpSupport(uint32_t count, size_t transaction_count) {
  const double support = count / static_cast<double>(transaction_count);
  const double unit = std::pow(10, std::floor(std::log10(support)) - 1);
  return std::ceil(support / unit) * unit;
}

// Returns the error for a `min_support` that had to be raised to association.min_count.
absl::Status MakeTooManyRulesError(const Dataset& dataset, const Association& association,
                                   double min_support) {
  const std::string cause = std::format(
      "{} and {} have over {} candidate rules", dataset.domains[association.source_index].name,
      dataset.domains[association.target_index].name, kMaxRuleCount);
  if (association.min_count > association.transaction_count) {
    return WithRemedy(InvalidArgumentError("{} at any support", cause),
                      AssociationRemedy::kLowerMaxLength);
  }
  return WithRemedy(
      InvalidArgumentError("{} at a minimum support of {:.15g}", cause, min_support),
      AssociationRemedy::kRaiseMinSupport,
      std::format("{:.2g}", RoundUpSupport(association.min_count, association.transaction_count)));
}

}  // namespace

absl::StatusOr<Association> MineAssociation(const Baskets& baskets, uint32_t source_index,
                                            uint32_t target_index, const Thresholds& thresholds,
                                            RuleVisitor visit) {
  const Transactions transactions = baskets.JoinDomains(source_index, target_index);
  const size_t transaction_count = transactions.rows.size();
  Association association{source_index, target_index, transactions.shared_user_count,
                          transaction_count};
  const auto mine_itemsets = [&](uint32_t min_count, size_t max_rule_count) {
    FrequentItemsets frequent =
        FindFrequentItemsets(transactions.rows, transactions.element_count, min_count,
                             thresholds.max_length, max_rule_count);
    association.min_count = frequent.min_count;
    return std::move(frequent.itemsets);
  };
  if (!thresholds.min_support) {
    for (uint32_t min_count = 3;
         min_count >= 2 && association.rule_count == 0 && association.min_count <= 3; --min_count) {
      GenerateRules(transactions, mine_itemsets(min_count, kDefaultMaxRuleCount),
                    thresholds.min_confidence, association, visit);
    }
    return association;
  }
  const auto min_count = static_cast<uint32_t>(std::max(
      std::ceil(*thresholds.min_support * static_cast<double>(transaction_count) - kTolerance),
      1.0));
  const std::vector<Itemset> itemsets = mine_itemsets(min_count, kMaxRuleCount);
  if (association.min_count > min_count)
    return MakeTooManyRulesError(baskets.dataset(), association, *thresholds.min_support);
  GenerateRules(transactions, itemsets, thresholds.min_confidence, association, visit);
  return association;
}

std::vector<DomainPair> ListPairsWithTarget(const Dataset& dataset, uint32_t target_index) {
  std::vector<DomainPair> pairs;
  for (uint32_t source_index = 0; source_index < dataset.domains.size(); ++source_index) {
    if (source_index != target_index) pairs.emplace_back(source_index, target_index);
  }
  return pairs;
}

std::vector<DomainPair> ListAllDomainPairs(const Dataset& dataset) {
  const size_t domain_count = dataset.domains.size();
  std::vector<DomainPair> pairs;
  for (uint32_t source_index = 0; source_index < domain_count; ++source_index) {
    for (uint32_t target_index = source_index + 1; target_index < domain_count; ++target_index) {
      pairs.emplace_back(source_index, target_index);
    }
  }
  return pairs;
}

absl::StatusOr<std::vector<Association>> MineAssociations(const Baskets& baskets,
                                                          std::span<const DomainPair> pairs,
                                                          const Thresholds& thresholds,
                                                          const ThreadPool& thread_pool) {
  std::vector<Association> associations(pairs.size());
  RETURN_IF_ERROR(thread_pool.ParallelForWithStatus(pairs.size(), [&](size_t i) -> absl::Status {
    ASSIGN_OR_RETURN(associations[i],
                     MineAssociation(baskets, pairs[i].first, pairs[i].second, thresholds));
    return absl::OkStatus();
  }));
  return associations;
}

}  // namespace bridgerec
