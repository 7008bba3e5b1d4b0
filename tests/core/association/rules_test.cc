#include "core/association/rules.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <format>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/association/apriori.h"
#include "core/association/baskets.h"
#include "core/association/remedy.h"
#include "core/base/status.h"
#include "core/base/thread_pool.h"
#include "core/dataset/dataset.h"
#include "core/dataset/reindex.h"
#include "core/ingest/dataset_options.h"
#include "core/ingest/load_dataset.h"
#include "tests/support/datasets/datasets.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

// A set of items, in which bits 0 to 4 are the items of domain a and bits 5 to 9 those of domain b.
// An item's id is its bit index.
using ItemBits = unsigned;
constexpr ItemBits kDomainABits = 31;

Dataset MakeDatasetFromBits(const std::vector<ItemBits>& histories) {
  std::map<std::string, std::string> csv_by_domain = {{"a", "user,item\n"}, {"b", "user,item\n"}};
  for (size_t user_index = 0; user_index < histories.size(); ++user_index) {
    for (int bit = 0; bit < 10; ++bit) {
      if ((histories[user_index] >> bit & 1) != 0)
        csv_by_domain[bit < 5 ? "a" : "b"] += std::format("{},{}\n", user_index, bit);
    }
  }
  return MakeDataset(csv_by_domain);
}

ItemBits ConvertToBits(const Baskets& baskets, const Transactions& transactions,
                       const Itemset& itemset) {
  ItemBits items = 0;
  for (const uint32_t element : itemset.view()) {
    const uint32_t domain_index = element >= transactions.first_target_element ? 1 : 0;
    const uint32_t domain_element = element - domain_index * transactions.first_target_element;
    items |= 1U << (baskets.GetElementName(domain_index, domain_element)[0] - '0');
  }
  return items;
}

bool IsCrossDomain(ItemBits items) {
  return (items & kDomainABits) != 0 && (items & ~kDomainABits) != 0;
}

// The rounded support, confidence and lift of a rule, and whether it is cross-domain.
using RuleMetrics = std::tuple<int, int, int, bool>;
// By antecedent and consequent.
using RuleMap = std::map<std::pair<ItemBits, ItemBits>, RuleMetrics>;

RuleMetrics RoundMetrics(double support, double confidence, double lift, bool is_cross_domain) {
  const auto round = [](double value) { return static_cast<int>(value * 1e6 + 0.123); };
  return {round(support), round(confidence), round(lift), is_cross_domain};
}

// Returns the rules of `histories` by brute force.
RuleMap EnumerateRules(std::vector<ItemBits> histories, const Thresholds& thresholds) {
  std::erase_if(histories, [](ItemBits items) { return !IsCrossDomain(items); });
  const auto compute_support = [&](ItemBits itemset) {
    const auto contains_itemset = [&](ItemBits items) { return (items & itemset) == itemset; };
    return static_cast<double>(std::ranges::count_if(histories, contains_itemset)) /
           histories.size();
  };
  RuleMap rules;
  for (ItemBits itemset = 1; itemset < 1024; ++itemset) {
    const double support = compute_support(itemset);
    if (std::popcount(itemset) > thresholds.max_length || support < *thresholds.min_support - 1e-12)
      continue;
    for (ItemBits antecedent = (itemset - 1) & itemset; antecedent != 0;
         antecedent = (antecedent - 1) & itemset) {
      const ItemBits consequent = itemset ^ antecedent;
      const double confidence = support / compute_support(antecedent);
      if (confidence < thresholds.min_confidence - 1e-12) continue;
      rules[{antecedent, consequent}] = RoundMetrics(
          support, confidence, confidence / compute_support(consequent), IsCrossDomain(itemset));
    }
  }
  return rules;
}

std::optional<double> ComputeDefaultIcarr(const std::vector<ItemBits>& histories) {
  const Dataset dataset = MakeDatasetFromBits(histories);
  return ValueOrThrow(MineAssociation(Baskets(dataset, {}, ThreadPool(1)), 0, 1, {})).icarr();
}

TEST(MineAssociationTest, MatchesBruteForceEnumeration) {
  std::mt19937 random(1);
  size_t total_rule_count = 0;
  for (int trial = 0; trial < 40; ++trial) {
    std::vector<ItemBits> histories(5 + random() % 40, 1023);
    for (size_t user_index = 1; user_index < histories.size(); ++user_index)
      histories[user_index] = random() & (random() | (trial % 2 * random())) & 1023;
    const Thresholds thresholds{(1 + random() % 6) * 0.05, random() % 8 * 0.1, 2 + trial % 4};
    const Dataset dataset = MakeDatasetFromBits(histories);
    const Baskets baskets(dataset, {}, ThreadPool(1));
    RuleMap actual;
    const auto record_rule = [&](const Transactions& transactions, const Rule& rule) {
      actual[{ConvertToBits(baskets, transactions, rule.antecedent),
              ConvertToBits(baskets, transactions, rule.consequent)}] =
          RoundMetrics(rule.support, rule.confidence, rule.lift, rule.is_cross_domain);
    };
    const Association association =
        ValueOrThrow(MineAssociation(baskets, 0, 1, thresholds, record_rule));
    const RuleMap expected = EnumerateRules(histories, thresholds);
    ASSERT_EQ(actual, expected) << trial;
    EXPECT_EQ(association.rule_count, expected.size());
    EXPECT_EQ(association.cross_rule_count, std::ranges::count_if(expected, [](const auto& rule) {
                return std::get<bool>(rule.second);
              }));
    total_rule_count += expected.size();
  }
  EXPECT_GT(total_rule_count, 2000);
}

TEST(MineAssociationTest, DefaultsFindRulesInSmallDatasetAndNoRulesGiveNoIcarr) {
  EXPECT_EQ(ComputeDefaultIcarr({0b100001, 0b100001, 0b1000010}), 1);
  EXPECT_EQ(ComputeDefaultIcarr({0b1, 0b100000}), std::nullopt);
}

TEST(MineAssociationTest, RejectsTooLowSupportAndSuggestsValidOne) {
  const Dataset dataset = MakeSampleDataset({"movies", "music"}, 0.3);
  const Baskets baskets(dataset, {}, ThreadPool(1));
  EXPECT_LE(ValueOrThrow(MineAssociation(baskets, 0, 1, {.max_length = 6})).rule_count,
            kDefaultMaxRuleCount);
  const absl::Status status = MineAssociation(baskets, 0, 1, {1e-6, 0.1, 6}).status();
  EXPECT_THAT(status, IsInvalidArgument("minimum support of 1e-06"));
  ASSERT_THAT(status, HasRemedy(AssociationRemedy::kRaiseMinSupport));
  const double suggested_support = std::stod(GetRemedy<AssociationRemedy>(status)->argument);
  EXPECT_GT(ValueOrThrow(MineAssociation(baskets, 0, 1, {suggested_support, 0.1, 6})).rule_count,
            0);
}

TEST(MineAssociationTest, SuggestsLowerMaxLengthIfNoSupportIsValid) {
  std::string csv = "user,item\n";
  for (int item = 0; item < 20; ++item) csv += std::format("u,{}\n", item);
  const Dataset dataset = MakeDataset({{"a", csv}, {"b", csv}});
  EXPECT_THAT(MineAssociation(Baskets(dataset, {}, ThreadPool(1)), 0, 1, {1, 0.1, 6}).status(),
              ::testing::AllOf(IsInvalidArgument("at any support"),
                               HasRemedy(AssociationRemedy::kLowerMaxLength)));
}

TEST(MineAssociationTest, PerOrderCountsOnlyItemsOfSameOrder) {
  const TempDirectory temp_directory;
  const std::string path = temp_directory.WriteFile(
      "orders.csv",
      "user,item,dept,order id\nu,x,a,1\nu,y,b,1\nu,z,b,2\nv,x,a,3\nv,y,b,3\nv,z,b,4\n");
  const DatasetOptions options{.event_files = {{"", path}},
                               .event_options = {.use_order_as_time = true},
                               .duplicate_policy = DuplicatePolicy::kKeep};
  const Dataset dataset = ValueOrThrow(LoadDataset(options, ThreadPool(1))).dataset;
  const Association association =
      ValueOrThrow(MineAssociation(Baskets(dataset, {.per_order = true}, ThreadPool(1)), 0, 1, {}));
  EXPECT_EQ(association.transaction_count, 4);
  EXPECT_EQ(association.rule_count, 2);
}

}  // namespace
}  // namespace bridgerec
