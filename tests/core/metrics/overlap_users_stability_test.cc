#include <cstdint>
#include <vector>

#include <gtest/gtest.h>

#include "core/dataset/dataset.h"
#include "core/metrics/overlap_users.h"
#include "tests/support/datasets/datasets.h"

namespace bridgerec {
namespace {

OverlapUsers FindMusicOverlapUsers(const Dataset& dataset) {
  return FindOverlapUsers(dataset, *dataset.FindDomain("music"),
                          std::vector(dataset.item_count(), true));
}

TEST(OverlapUsersStabilityTest, ValidationUsersAreUnchangedWhenDatasetGrows) {
  const Dataset small_dataset = MakeSampleDataset({"books", "music"}, 0.5);
  const Dataset large_dataset = MakeSampleDataset({"books", "movies", "music"}, 0.5);
  const OverlapUsers small_overlap = FindMusicOverlapUsers(small_dataset);
  const OverlapUsers large_overlap = FindMusicOverlapUsers(large_dataset);
  ASSERT_GT(large_overlap.users.size(), small_overlap.users.size());
  for (const OverlapUser& user : small_overlap.users) {
    const uint32_t large_user_index =
        large_dataset.user_ids.Find(small_dataset.user_ids[user.user_index]).value();
    EXPECT_EQ(large_overlap.holdout_mask[large_user_index], user.is_validation);
    EXPECT_TRUE(!user.is_validation || user.fold_index == kValidationFold);
  }
}

}  // namespace
}  // namespace bridgerec
