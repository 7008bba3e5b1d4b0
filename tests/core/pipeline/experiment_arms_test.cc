#include "core/pipeline/experiment_arms.h"

#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/train/common/model_names.h"
#include "tests/support/datasets/datasets.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::SizeIs;

constexpr const char* kUnratedEvents = "user,item\nu,a\n";

auto HasName(const std::string& name) { return Field(&ExperimentArm::name, name); }

TEST(ExperimentArmsTest, ExpandsToModelsThatDataCanTrain) {
  EXPECT_THAT(ExpandModelNames({}, false, {}),
              ElementsAre("nipt", "best-sellers", "item-mean", "bias-transfer"));
  EXPECT_EQ(ExpandModelNames({kAllModels}, false, {}), ListModelNames());
  EXPECT_THAT(ExpandModelNames({kAllModels}, false, {.in_any_source = false}),
              ElementsAre("nipt", "best-sellers", "item-mean", "bias-transfer", "tgt"));
  EXPECT_THAT(ExpandModelNames({kAllModels}, true, {}), ElementsAre("nipt", "best-sellers"));
  EXPECT_THAT(ExpandModelNames({"cmf", kAllModels, "nipt"}, false, {.in_target = false}),
              ElementsAre("cmf", "nipt", "best-sellers"));
}

TEST(ExperimentArmsTest, AddsVariantsOfFirstModel) {
  const Dataset dataset = MakeDataset({{"movies", kUnratedEvents}, {"music", kUnratedEvents}});
  const ArmOptions options = {.add_ablations = true, .attended_item_counts = {5}};
  const std::vector<ExperimentArm> arms = ValueOrThrow(
      BuildExperimentArms(options, dataset, dataset.domains[1], {.warm_event_count = 1}));
  ASSERT_THAT(
      arms, ElementsAre(HasName("nipt"), HasName("best-sellers"), HasName("nipt, no supplementing"),
                        HasName("nipt, no attention"), HasName("nipt, no links"),
                        HasName("nipt, m = 5"), HasName("nipt, without the revealed items")));
  EXPECT_TRUE(arms[1].is_baseline);
  EXPECT_FALSE(arms[2].is_baseline);
  EXPECT_FALSE(arms[2].train_options.use_supplementing);
  EXPECT_FALSE(arms[3].train_options.use_attention);
  EXPECT_FALSE(arms[4].train_options.use_cooccurrence);
  EXPECT_EQ(arms[5].train_options.attended_item_count, 5);
  EXPECT_FALSE(arms[6].use_warm_events);
}

TEST(ExperimentArmsTest, ComparesSourcesByDefaultOnlyWithoutOtherChoices) {
  const Dataset dataset = MakeDataset(
      {{"books", kUnratedEvents}, {"movies", kUnratedEvents}, {"music", kUnratedEvents}});
  const auto build_arms = [&](const ArmOptions& options) {
    return BuildExperimentArms(options, dataset, dataset.domains[2], {});
  };
  EXPECT_GT(ValueOrThrow(build_arms({})).size(), 2);
  EXPECT_THAT(ValueOrThrow(build_arms({.model_names = {"nipt"}})), SizeIs(1));
  EXPECT_GT(ValueOrThrow(build_arms({.model_names = {"nipt"}, .compare_sources = true})).size(), 1);
  EXPECT_THAT(ValueOrThrow(build_arms({.training = {.sources = {"books"}}})), SizeIs(2));
  EXPECT_THAT(ValueOrThrow(build_arms({.external_lists_path = "lists.csv"})),
              ElementsAre(HasName("nipt"), HasName("best-sellers"), HasName("external")));
  EXPECT_THAT(build_arms({.model_names = {"unknown"}}).status(), IsInvalidArgument("unknown"));
}

}  // namespace
}  // namespace bridgerec
