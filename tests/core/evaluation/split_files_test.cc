#include "core/evaluation/split_files.h"

#include <cmath>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/evaluation/remedy.h"
#include "tests/support/datasets/datasets.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using ::testing::AllOf;
using ::testing::IsEmpty;

class SplitFilesTest : public ::testing::Test {
 protected:
  absl::StatusOr<std::vector<UserEvaluation>> EvaluateRows(const std::string& rows) const {
    return EvaluateExternalLists(temp_directory_.WriteFile("lists.csv", "user,rank,item\n" + rows),
                                 dataset_, target_, split_);
  }

  // The test users are `new` and `new2`.
  const Dataset dataset_ = MakeDataset(
      {{"a", "user,item,time\nold,x,1\nnew,x,2\nnew,y,12\nlate,x,11\nnew2,x,3\n"},
       {"b",
        "user,item,rating,time\nold,p,2,3\nold,q,5,4\nold,r,2,15\nnew,q,3,10\nnew,s,4,13\n"
        "late,q,1,14\nnew2,p,2,11\n"}});
  const Domain& target_ = *dataset_.FindDomain("b");
  const Split split_ =
      ValueOrThrow(MakeSplit(dataset_, target_, {.cutoff_time = 10}, 0, ThreadPool(1)));
  const TempDirectory temp_directory_;
};

TEST_F(SplitFilesTest, WritesSplitWithoutGroundTruth) {
  ThrowIfError(WriteSplit(dataset_, split_, temp_directory_ / "split"));
  EXPECT_EQ(ReadFileOrEmpty(temp_directory_ / "split/users.csv"), "user\nnew\nnew2\n");
  EXPECT_EQ(ReadFileOrEmpty(temp_directory_ / "split/train/b.csv"),
            "user,item,rating,timestamp\nold,p,2,3\nold,q,5,4\n");
  EXPECT_THAT(WriteSplit(dataset_, split_, temp_directory_ / "split"),
              FailsWith(absl::StatusCode::kAlreadyExists, "split"));
}

TEST_F(SplitFilesTest, EvaluatesExternalListsInOrderOfRank) {
  const std::vector<UserEvaluation> evaluations =
      ValueOrThrow(EvaluateRows("new,30,s\nold,1,q\nnew,1,unknown item\nnew,2,q\nnew,2.5,q\n"));
  EXPECT_DOUBLE_EQ(evaluations[0].metrics.GetValue(kNdcg),
                   (1 / std::log2(3) + 1 / std::log2(5)) / (1 + 1 / std::log2(3)));
  EXPECT_THAT(evaluations[1].ranked_items, IsEmpty());
  EXPECT_EQ(evaluations[1].metrics.GetValue(kNdcg), 0);
  EXPECT_THAT(EvaluateRows("new,1,p\nnew,1,q\n").status(), IsInvalidArgument("lists.csv:3: rank"));
  EXPECT_THAT(EvaluateRows("old,1,p\n").status(),
              AllOf(IsInvalidArgument("no row gives a test user an item"),
                    HasRemedy(EvaluationRemedy::kListTestUsers)));
}

TEST_F(SplitFilesTest, RejectsListsOfAnotherSplit) {
  Split split = split_;
  split.test_users.push_back({.user_index = dataset_.user_ids.Find("old").value()});
  const std::string path =
      temp_directory_.WriteFile("lists.csv", "user,rank,item\nnew,1,p\nlate,1,p\n");
  EXPECT_THAT(EvaluateExternalLists(path, dataset_, target_, split).status(),
              AllOf(IsInvalidArgument("most test users are missing"),
                    HasRemedy(EvaluationRemedy::kUseSameSplit)));
}

}  // namespace
}  // namespace bridgerec
