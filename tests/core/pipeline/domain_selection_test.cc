#include "core/pipeline/domain_selection.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/pipeline/remedy.h"
#include "tests/core/pipeline/pipeline_fixture.h"
#include "tests/support/datasets/datasets.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

using DomainSelectionTest = PipelineTest;

// Returns a dataset in which garden shares no user with the other domains.
Dataset MakeDatasetWithIsolatedDomain() {
  return MakeDataset({{"garden", "user,item\nv,a\n"},
                      {"movies", "user,item\nu,b\n"},
                      {"music", "user,item\nu,c\n"}});
}

TEST_F(DomainSelectionTest, RejectsUnknownDomainAfterReporting) {
  DatasetOptions options = MakeDatasetOptions({"movies", "music"});
  EXPECT_THAT(
      LoadSelectedDomains(options, {.source_names = {"pets"}}, thread_pool_, observer_).status(),
      AllOf(IsInvalidArgument("no domain pets"), HasRemedy(PipelineRemedy::kUseReportedDomain)));
  EXPECT_THAT(observer_.events, ElementsAre("loaded"));

  options.rating_scales["toys"] = {1, 5};
  EXPECT_THAT(LoadSelectedDomains(options, {}, thread_pool_, observer_).status(),
              IsInvalidArgument("no domain toys"));
}

TEST_F(DomainSelectionTest, SkipsTargetWithoutSharedUsersOnlyUnderAllTargets) {
  const Dataset dataset = MakeDatasetWithIsolatedDomain();
  EXPECT_THAT(ValueOrThrow(ResolveTargets(dataset, {.all_targets = true}, observer_)),
              ElementsAre("movies", "music"));
  EXPECT_THAT(observer_.events, ElementsAre("skipped garden"));

  const auto has_no_shared_users =
      FailsWith(absl::StatusCode::kFailedPrecondition, "no shared users");
  EXPECT_THAT(ResolveTargets(dataset, {.target_names = {"garden", "music"}}, observer_).status(),
              has_no_shared_users);
  EXPECT_THAT(ResolveTargets(dataset, {.all_targets = true, .source_names = {"garden"}}, observer_)
                  .status(),
              has_no_shared_users);
  EXPECT_THAT(ResolveTargets(dataset, {}, observer_).status(), IsInvalidArgument("target"));
}

TEST_F(DomainSelectionTest, ResolvesSourcesToDatasetSpellingAndOrder) {
  const Dataset dataset = MakeDatasetWithIsolatedDomain();
  EXPECT_THAT(ResolveSources(dataset, {}), IsEmpty());
  EXPECT_THAT(ResolveSources(dataset, {.source_names = {"Movies", "GARDEN"}}),
              ElementsAre("garden", "movies"));
  EXPECT_EQ(ResolveSources(dataset, {.all_sources = true}).size(), 3);
}

}  // namespace
}  // namespace bridgerec
