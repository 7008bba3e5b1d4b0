#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <absl/functional/function_ref.h>
#include <absl/status/statusor.h>

#include "core/association/apriori.h"
#include "core/association/baskets.h"

namespace bridgerec {

struct Dataset;
class ThreadPool;

// The most candidate rules of one pair of domains, without and with Thresholds::min_support.
inline constexpr size_t kDefaultMaxRuleCount = 200'000;
inline constexpr size_t kMaxRuleCount = 5'000'000;

// The limits that a mined rule must meet.
struct Thresholds {
  // A fraction of the transactions. If nullopt, the support count is 3, or 2 if that gives no rule,
  // and is raised as far as kDefaultMaxRuleCount requires.
  std::optional<double> min_support;
  double min_confidence = 0.1;
  int max_length = 2;  // Elements on both sides together; at most kMaxItemsetLength.
};

// The association rule X => Y.
struct Rule {
  Itemset antecedent;            // X
  Itemset consequent;            // Y
  uint32_t count = 0;            // The transactions that contain X and Y.
  double support = 0;            // P(X and Y)
  double confidence = 0;         // P(Y | X)
  double lift = 0;               // confidence / P(Y)
  bool is_cross_domain = false;  // It has elements of both domains.
};

// The strength of the association between two domains.
struct Association {
  uint32_t source_index = 0;  // In Dataset::domains.
  uint32_t target_index = 0;
  size_t shared_user_count = 0;
  size_t transaction_count = 0;
  uint32_t min_count = 0;  // The support that was applied, in transactions.
  size_t rule_count = 0;
  size_t cross_rule_count = 0;  // The rules that are cross-domain.

  // Returns equation 4 of ACDRM, or nullopt without rules, which is no evidence.
  std::optional<double> icarr() const {
    if (rule_count == 0) return std::nullopt;
    return static_cast<double>(cross_rule_count) / static_cast<double>(rule_count);
  }
};

// Receives a rule and the transactions that define its elements. Both are valid during the call.
using RuleVisitor = absl::FunctionRef<void(const Transactions&, const Rule&)>;

// Mines the rules of baskets.JoinDomains(source_index, target_index) that meet `thresholds`, calls
// `visit` for each, and returns their counts. Returns InvalidArgument with an AssociationRemedy if
// thresholds.min_support gives over kMaxRuleCount candidate rules. Thread-safe.
absl::StatusOr<Association> MineAssociation(
    const Baskets& baskets, uint32_t source_index, uint32_t target_index,
    const Thresholds& thresholds, RuleVisitor visit = [](const Transactions&, const Rule&) {});

// The domain indexes of a source and a target.
using DomainPair = std::pair<uint32_t, uint32_t>;

// Returns a pair of every other domain of `dataset` with the domain at `target_index`.
std::vector<DomainPair> ListPairsWithTarget(const Dataset& dataset, uint32_t target_index);

// Returns each unordered pair of domains of `dataset` once, with the lower index as the source.
std::vector<DomainPair> ListAllDomainPairs(const Dataset& dataset);

// Returns the MineAssociation result of each of `pairs` in order, or the error of the first pair
// that fails.
absl::StatusOr<std::vector<Association>> MineAssociations(const Baskets& baskets,
                                                          std::span<const DomainPair> pairs,
                                                          const Thresholds& thresholds,
                                                          const ThreadPool& thread_pool);

}  // namespace bridgerec
