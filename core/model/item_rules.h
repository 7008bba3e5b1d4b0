#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "core/base/ragged.h"
#include "core/dataset/item_index.h"

namespace bridgerec {

// The minimum support_count of a rule that an attribution may cite.
inline constexpr uint32_t kMinRuleSupport = 5;

// An association rule from one item to a target item, among the users of both their domains.
struct ItemRule {
  DomainItemIndex consequent;
  uint32_t support_count = 0;  // The users with a positive event on both items.
  float confidence = 0;
  float lift = 0;
};

// The rules that attributions may cite. Const methods are thread-safe.
struct ItemRules {
  Ragged<ItemRule> by_antecedent;  // By ItemIndex, each row in order of consequent. May be empty.

  // Returns the rule from `antecedent` to `consequent`, which this object owns, or null if there is
  // none with a support_count of at least kMinRuleSupport.
  const ItemRule* FindRule(ItemIndex antecedent, DomainItemIndex consequent) const {
    if (antecedent.value() >= by_antecedent.size()) return nullptr;
    const std::span<const ItemRule> rules = by_antecedent[antecedent.value()];
    const auto rule = std::ranges::lower_bound(rules, consequent, {}, &ItemRule::consequent);
    const bool is_supported = rule != rules.end() && rule->consequent == consequent &&
                              rule->support_count >= kMinRuleSupport;
    return is_supported ? &*rule : nullptr;
  }
};

}  // namespace bridgerec
