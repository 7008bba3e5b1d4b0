#include "core/evaluation/report/protocol.h"

#include <gtest/gtest.h>

namespace bridgerec {
namespace {

TEST(FormatProtocolTest, FormatsRandomSplit) {
  const EvaluationResult result{.protocol = {.first_seed = 4, .seed_count = 3}};
  EXPECT_EQ(FormatProtocol(result), "20% of shared users hidden, seeds 4-6");
}

TEST(FormatProtocolTest, FormatsTimeSplitWithPerturbationsAndMissingUsers) {
  const EvaluationResult result{.protocol = {.split_options = {.cutoff_time = 10,
                                                               .warm_event_count = 3,
                                                               .max_history_length = 2,
                                                               .max_shared_user_count = 50,
                                                               .exclude_test_users = true,
                                                               .shuffle_sources = true},
                                             .untimed_event_count = 7,
                                             .missing_users = {{.arm_index = 1, .user_count = 9}}},
                                .arms = {{"nipt"}, {"external"}}};
  EXPECT_EQ(FormatProtocol(result),
            "split by time at 10 (7 events without a time stay in training), seed 0, histories cut "
            "to 2, at most 50 shared users in training, 3 target items revealed, test users absent "
            "from training, sources shuffled; external misses 9 test users");
}

}  // namespace
}  // namespace bridgerec
