#include "core/model/supplementing.h"

#include <cstddef>
#include <cstdint>
#include <ranges>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/base/ragged.h"
#include "core/dataset/event.h"
#include "core/dataset/item_index.h"

namespace bridgerec {
namespace {

using ::testing::ElementsAre;

Ragged<Event> MakeHistories(const std::vector<std::vector<uint32_t>>& items_by_user) {
  Ragged<Event> histories;
  for (const std::vector<uint32_t>& items : items_by_user) {
    for (const uint32_t item : items) histories.values.push_back({.item_index = ItemIndex(item)});
    histories.EndRow();
  }
  return histories;
}

// Returns the supplemented items of user 0 as integers.
std::vector<uint32_t> SupplementFirstUser(const Ragged<Event>& histories,
                                          const std::vector<uint32_t>& neighbors,
                                          size_t max_item_count) {
  return SupplementHistory(histories[0], neighbors, histories, max_item_count) |
         std::views::transform(&ItemIndex::value) | std::ranges::to<std::vector>();
}

TEST(SupplementHistoryTest, AddsUpToThreeNewItemsPerNeighborUntilLimit) {
  const Ragged<Event> histories = MakeHistories({{1, 2}, {3, 4, 5, 6, 2}, {7, 8, 6}, {9}});
  EXPECT_THAT(SupplementFirstUser(histories, {1, 2, 3}, 6), ElementsAre(1, 2, 6, 5, 4, 8));
  EXPECT_THAT(SupplementFirstUser(histories, {1, 2, 3}, 20), ElementsAre(1, 2, 6, 5, 4, 8, 7, 9));
}

TEST(SupplementHistoryTest, AddsNothingFromOwnStoredHistory) {
  EXPECT_THAT(SupplementFirstUser(MakeHistories({{1, 2}, {3}}), {0, 1}, 5), ElementsAre(1, 2, 3));
}

TEST(SupplementHistoryTest, TruncatesLongHistoryToMostRecentItems) {
  EXPECT_THAT(SupplementFirstUser(MakeHistories({{1, 2, 3, 4}, {5}}), {1}, 3),
              ElementsAre(2, 3, 4));
}

}  // namespace
}  // namespace bridgerec
