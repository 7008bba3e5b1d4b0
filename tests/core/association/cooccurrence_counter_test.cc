#include "core/association/cooccurrence_counter.h"

#include <cstdint>
#include <map>
#include <random>
#include <utility>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/dataset/item_index.h"

namespace bridgerec {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Pair;

std::vector<std::pair<uint32_t, uint32_t>> DrainCounts(
    CooccurrenceCounter<CooccurrenceCount>& counter) {
  std::vector<std::pair<uint32_t, uint32_t>> counts;
  counter.Drain([&](uint32_t element, CooccurrenceCount value) {
    counts.emplace_back(element, value.count);
  });
  return counts;
}

TEST(CooccurrenceCounterTest, DrainsInOrderOfFirstAdditionAndResets) {
  CooccurrenceCounter<CooccurrenceCount> counter(3);
  EXPECT_THAT(DrainCounts(counter), IsEmpty());
  // The last two additions come after every element has been touched.
  for (const uint32_t element : {2, 0, 2, 1, 0, 2}) counter.Add(element);
  EXPECT_THAT(DrainCounts(counter), ElementsAre(Pair(2, 3), Pair(0, 2), Pair(1, 1)));
  EXPECT_THAT(DrainCounts(counter), IsEmpty());
  counter.Add(0);
  EXPECT_THAT(DrainCounts(counter), ElementsAre(Pair(0, 1)));
}

TEST(CooccurrenceCounterTest, WeightedCountsMatchStdMap) {
  constexpr uint32_t kElementCount = 50;
  CooccurrenceCounter<WeightedCooccurrenceCount, DomainItemIndex> counter(kElementCount);
  std::mt19937 random(1);
  std::uniform_real_distribution<float> weight_distribution(0, 1);
  for (int trial = 0; trial < 100; ++trial) {
    std::map<DomainItemIndex, std::pair<uint32_t, float>> expected;
    std::vector<DomainItemIndex> expected_order;
    for (int i = 0; i < trial * 5; ++i) {
      const DomainItemIndex element(random() % kElementCount);
      const float weight = i % 7 == 0 ? 0 : weight_distribution(random);
      counter.Add(element, weight);
      if (!expected.contains(element)) expected_order.push_back(element);
      expected[element].first += 1;
      expected[element].second += weight;
    }
    std::map<DomainItemIndex, std::pair<uint32_t, float>> actual;
    std::vector<DomainItemIndex> actual_order;
    counter.Drain([&](DomainItemIndex element, WeightedCooccurrenceCount value) {
      actual[element] = {value.count, value.weight};
      actual_order.push_back(element);
    });
    ASSERT_EQ(actual, expected) << trial;  // The sums are exact, because their order is the same.
    ASSERT_EQ(actual_order, expected_order) << trial;
  }
}

}  // namespace
}  // namespace bridgerec
