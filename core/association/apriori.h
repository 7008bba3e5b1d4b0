#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/ragged.h"

namespace bridgerec {

inline constexpr size_t kMaxItemsetLength = 6;

// A set of elements with its support count.
struct Itemset {
  std::array<uint32_t, kMaxItemsetLength> elements = {};  // The most frequent first.
  uint32_t length = 0;
  uint32_t count = 0;  // The transactions that contain all of its elements.

  // The first `length` elements.
  std::span<const uint32_t> view() const { return std::span(elements).first(length); }
  // The number of ways to split it into an antecedent and a consequent.
  size_t candidate_rule_count() const { return (size_t{1} << length) - 2; }
};

struct FrequentItemsets {
  uint32_t min_count = 0;         // The support count that was applied.
  std::vector<Itemset> itemsets;  // Including those of one element.
};

// Returns, by Apriori, every itemset of at most `max_length` elements that at least `min_count` of
// `transactions` contain. A transaction must hold distinct elements below `element_count`. It
// raises `min_count` to the lowest value at which the itemsets give at most `max_rule_count`
// candidate rules, so time and memory stay bounded however dense the transactions are.
FrequentItemsets FindFrequentItemsets(const Ragged<uint32_t>& transactions, uint32_t element_count,
                                      uint32_t min_count, size_t max_length, size_t max_rule_count);

}  // namespace bridgerec
