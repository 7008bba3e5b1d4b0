#include <format>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/dataset/dataset.h"
#include "core/dataset/domain.h"
#include "core/dataset/event.h"
#include "tests/support/datasets/datasets.h"

namespace bridgerec {
namespace {

using ::testing::ElementsAre;

// Returns each event of `user_id` as "DOMAIN:ITEM RATING".
std::vector<std::string> FormatHistory(const Dataset& dataset, const std::string& user_id) {
  std::vector<std::string> events;
  for (const Event& event : dataset.histories[dataset.user_ids.Find(user_id).value()]) {
    for (const Domain& domain : dataset.domains) {
      if (!domain.Contains(event.item_index)) continue;
      events.push_back(
          std::format("{}:{} {}", domain.name, domain.GetItemId(event.item_index), event.rating));
    }
  }
  return events;
}

TEST(DatasetLayoutTest, JoinsUsersAndKeepsItemsAndScalePerDomain) {
  const Dataset dataset = MakeDataset({{"a", "user,item,rating,time\nu,x,10,3\nv,x,0,1\nu,y,5,1\n"},
                                       {"b", "user,item,time\nu,x,2\n"}});
  EXPECT_EQ(dataset.item_count(), 3);
  EXPECT_THAT(FormatHistory(dataset, "u"), ElementsAre("a:y 0.5", "b:x nan", "a:x 1"));
}

TEST(DatasetLayoutTest, KeepsLatestRatingOfDuplicateEvents) {
  const Dataset dataset =
      MakeDataset({{"a", "user,item,rating,time\nu,x,5,9\nu,x,1,2\nu,x,,12\nv,x,1,1\nv,x,3,1\n"}});
  EXPECT_THAT(FormatHistory(dataset, "u"), ElementsAre("a:x 1"));
  EXPECT_THAT(FormatHistory(dataset, "v"), ElementsAre("a:x 0.5"));
}

TEST(DatasetLayoutTest, IndexesDoNotDependOnRowOrder) {
  for (const char* text : {"user,item\nv,z\nu,y\nu,z\nv,x\n", "user,item\nu,z\nv,x\nu,y\nv,z\n"}) {
    const Dataset dataset = MakeDataset({{"a", text}});
    EXPECT_EQ(dataset.user_ids[0], "u");
    EXPECT_EQ(dataset.domains[0].item_ids[0], "z");
    EXPECT_THAT(FormatHistory(dataset, "u"), ElementsAre("a:z nan", "a:y nan"));
  }
}

}  // namespace
}  // namespace bridgerec
