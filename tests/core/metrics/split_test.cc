#include "core/metrics/split.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <format>
#include <optional>
#include <string>
#include <string_view>

#include <gtest/gtest.h>

#include "core/base/id_dictionary.h"
#include "core/dataset/reindex.h"
#include "core/ingest/load_dataset.h"
#include "tests/support/datasets/datasets.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

// Returns the number of events of `user_id` in `domain_name`, or 0 if the user is unknown.
size_t CountEvents(const Dataset& dataset, std::string_view user_id, std::string_view domain_name) {
  const std::optional<uint32_t> user_index = dataset.user_ids.Find(user_id);
  if (!user_index) return 0;
  return std::ranges::count_if(dataset.histories[*user_index], [&](const Event& event) {
    return dataset.GetDomainOfItem(event.item_index).name == domain_name;
  });
}

class RandomSplitTest : public ::testing::Test {
 protected:
  Split SplitMusic(const SplitOptions& options, uint64_t seed = 0) const {
    return ValueOrThrow(
        MakeSplit(dataset_, *dataset_.FindDomain("music"), options, seed, ThreadPool(1)));
  }

  const Dataset dataset_ = MakeSampleDataset({"movies", "music"}, 0.3);
};

TEST_F(RandomSplitTest, HoldsOutExactlyTheTargetEventsOfTestUsers) {
  const Split split = SplitMusic({.holdout_percent = 50});
  const Dataset& training = split.training_dataset;
  EXPECT_NEAR(split.test_users.size(), 270, 40);
  size_t holdout_count = 0;
  for (const TestUser& test_user : split.test_users) {
    const std::string_view id = dataset_.user_ids[test_user.user_index];
    ASSERT_EQ(CountEvents(training, id, "music"), 0);
    ASSERT_EQ(CountEvents(training, id, "movies"), CountEvents(dataset_, id, "movies"));
    ASSERT_EQ(test_user.ground_truth.size(), CountEvents(dataset_, id, "music"));
    holdout_count += test_user.ground_truth.size();
  }
  EXPECT_EQ(training.histories.values.size() + holdout_count, dataset_.histories.values.size());
  EXPECT_NE(SplitMusic({.holdout_percent = 50}, 1).training_dataset.histories.values.size(),
            training.histories.values.size());
}

TEST_F(RandomSplitTest, AppliesPerturbations) {
  const Split limited = SplitMusic({.max_history_length = 2, .max_shared_user_count = 50});
  int shared_user_count = 0;
  for (uint32_t user_index = 0; user_index < dataset_.user_ids.size(); ++user_index) {
    const std::string_view id = dataset_.user_ids[user_index];
    if (CountEvents(limited.training_dataset, id, "movies") > 0 &&
        CountEvents(limited.training_dataset, id, "music") > 0) {
      ++shared_user_count;
    }
  }
  EXPECT_EQ(shared_user_count, 50);
  for (const TestUser& test_user : limited.test_users) {
    const std::string_view id = dataset_.user_ids[test_user.user_index];
    ASSERT_LE(CountEvents(limited.training_dataset, id, "movies"), 2);
  }

  const Split excluded = SplitMusic({.exclude_test_users = true});
  const Split shuffled = SplitMusic({.shuffle_sources = true});
  size_t unchanged_count = 0;
  for (const TestUser& test_user : excluded.test_users) {
    const std::string_view id = dataset_.user_ids[test_user.user_index];
    ASSERT_FALSE(excluded.training_dataset.user_ids.Find(id).has_value());
    if (CountEvents(shuffled.training_dataset, id, "movies") == CountEvents(dataset_, id, "movies"))
      ++unchanged_count;
  }
  EXPECT_LT(unchanged_count, excluded.test_users.size() / 4);
}

TEST(SharedItemSplitTest, HoldsOutItemOfBothDomainsWithTarget) {
  const TempDirectory temp_directory;
  std::string csv = "user,item,domain\n";
  for (int user = 0; user < 40; ++user)
    csv += std::format("{0},x,a\n{0},both{1},a|b\n", user, user % 3);
  const std::string path = temp_directory.WriteFile("events.csv", csv);
  const Dataset dataset =
      ValueOrThrow(LoadDataset({.event_files = {{"", path}}}, ThreadPool(1))).dataset;
  const Split split = ValueOrThrow(
      MakeSplit(dataset, dataset.domains[1], {.holdout_percent = 50}, 0, ThreadPool(1)));
  const Dataset& training = split.training_dataset;
  for (const TestUser& test_user : split.test_users) {
    const History history =
        training.histories[training.user_ids.Find(dataset.user_ids[test_user.user_index]).value()];
    ASSERT_EQ(history.size(), 1);
    EXPECT_EQ(training.domains[0].GetItemId(history[0].item_index), "x");
    EXPECT_EQ(test_user.history.size(), 1);
  }
}

TEST(TimeSplitTest, TrainingHasNothingFromAfterCutoffTime) {
  // Only `new` and `new2` have events before time 10 and their first event in b after it.
  const Dataset dataset = MakeDataset(
      {{"a", "user,item,time\nold,x,1\nnew,x,2\nnew,y,12\nlate,x,11\nnew2,x,3\n"},
       {"b",
        "user,item,rating,time\nold,p,2,3\nold,q,5,4\nold,r,2,15\nnew,q,3,10\nnew,s,4,13\n"
        "late,q,1,14\nnew2,p,2,11\n"}});
  const Split split = ValueOrThrow(
      MakeSplit(dataset, *dataset.FindDomain("b"), {.cutoff_time = 10}, 0, ThreadPool(1)));
  ASSERT_EQ(split.test_users.size(), 2);
  const TestUser& test_user = split.test_users[0];
  EXPECT_EQ(dataset.user_ids[test_user.user_index], "new");
  EXPECT_EQ(test_user.history.size(), 1);
  EXPECT_EQ(split.training_dataset.histories.values.size(), 5);
  // Later events would make q the first item, and would add r and s.
  const IdDictionary& item_ids = split.training_dataset.FindDomain("b")->item_ids;
  ASSERT_EQ(item_ids.size(), 2);
  EXPECT_EQ(item_ids[0], "p");
  EXPECT_EQ(test_user.ground_truth[0].item_index.value(), 1);
  EXPECT_GE(test_user.ground_truth[1].item_index.value(), 2);
}

TEST(TimeSplitTest, KeepsFirstPurchaseThatIsRepeatedAfterCutoffTime) {
  const Dataset dataset =
      MakeDataset({{"a", "user,item,time\nold,x,1\nnew,x,1\nnew,x,20\n"},
                   {"b", "user,item,time\nold,p,2\nold,p,20\nnew,p,15\nnew,p,16\n"}},
                  DuplicatePolicy::kKeep);
  const Split split =
      ValueOrThrow(MakeSplit(dataset, dataset.domains[1], {.cutoff_time = 10}, 0, ThreadPool(1)));
  ASSERT_EQ(split.test_users.size(), 1);
  EXPECT_EQ(dataset.user_ids[split.test_users[0].user_index], "new");
  EXPECT_EQ(split.test_users[0].ground_truth.size(), 1);
  EXPECT_EQ(CountEvents(split.training_dataset, "old", "b"), 1);
}

}  // namespace
}  // namespace bridgerec
