#include "core/pipeline/publish_checks.h"

#include <cstdint>
#include <format>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bridgerec/v1/store.pb.h"
#include "tests/support/datasets/datasets.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::IsEmpty;

auto IsRejected(const std::string& text) {
  return FailsWith(absl::StatusCode::kFailedPrecondition, text);
}

// Checks a dataset with `event_count` events in `domain_name` against a live version whose target,
// music, has 100.
absl::StatusOr<std::vector<ShrinkWarning>> CheckEventCount(int event_count,
                                                           const std::string& domain_name = "music",
                                                           const std::string& target = "MUSIC") {
  v1::Manifest live;
  live.add_domains()->set_name("music");
  live.mutable_domains(0)->set_events(100);
  live.add_heads()->set_domain(0);
  std::string csv = "user,item\n";
  for (int user_index = 0; user_index < event_count; ++user_index) {
    csv += std::format("u{},a\n", user_index);
  }
  return CheckTrainingInput(live, MakeDataset({{domain_name, csv}}), std::vector{target});
}

// Returns a record of 64 groups of 10 users, whose NDCG alternates around `mean_ndcg` by `spread`.
v1::TrainingRecord MakeTrainingRecord(double mean_ndcg, double spread, double rmse = 1) {
  constexpr uint32_t kUserCount = 10;
  v1::TrainingRecord record;
  v1::Validation& validation = *record.add_validation();
  validation.set_target("music");
  for (int group_index = 0; group_index < 64; ++group_index) {
    const double sign = group_index % 2 == 0 ? 1 : -1;
    v1::ValidationGroup& group = *validation.add_groups();
    group.set_users(kUserCount);
    group.set_ndcg_sum(kUserCount * (mean_ndcg + sign * spread));
    group.set_ratings(kUserCount);
    group.set_squared_errors(kUserCount * (rmse * rmse + sign * spread));
  }
  return record;
}

TEST(PublishChecksTest, WarnsBelow95PercentAndRejectsBelow70Percent) {
  EXPECT_THAT(ValueOrThrow(CheckEventCount(95)), IsEmpty());
  EXPECT_THAT(ValueOrThrow(CheckEventCount(94)), ElementsAre(FieldsAre("music", 100, 94)));
  EXPECT_THAT(ValueOrThrow(CheckEventCount(70)), ElementsAre(FieldsAre("music", 100, 70)));
  EXPECT_THAT(CheckEventCount(69).status(), IsRejected("music shrank from 100 events to 69"));
}

TEST(PublishChecksTest, RejectsMissingDomainOrTarget) {
  EXPECT_THAT(CheckEventCount(100, "books").status(), IsRejected("music is missing"));
  EXPECT_THAT(CheckEventCount(100, "music", "books").status(),
              IsRejected("music is no longer a target"));
}

TEST(PublishChecksTest, RejectsOnlyLargeAndSignificantRegressions) {
  v1::Manifest live;
  *live.mutable_training() = MakeTrainingRecord(0.5, 0);
  EXPECT_THAT(CheckValidationMetrics(live, MakeTrainingRecord(0.45, 0.001)),
              IsRejected("NDCG@10 went from 0.5000 to 0.4500"));
  EXPECT_THAT(CheckValidationMetrics(live, MakeTrainingRecord(0.5, 0.001, 1.03)),
              IsRejected("RMSE went from 1.0000 to 1.0300"));
  EXPECT_TRUE(CheckValidationMetrics(live, MakeTrainingRecord(0.48, 0.001, 1.01)).ok());
  EXPECT_TRUE(CheckValidationMetrics(live, MakeTrainingRecord(0.45, 0.4)).ok());
  EXPECT_TRUE(CheckValidationMetrics(live, MakeTrainingRecord(0.6, 0.001, 0.9)).ok());
}

}  // namespace
}  // namespace bridgerec
