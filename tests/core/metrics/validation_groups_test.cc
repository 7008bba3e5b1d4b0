#include "core/metrics/validation_groups.h"

#include <cstdint>
#include <vector>

#include <gtest/gtest.h>

#include "bridgerec/v1/store.pb.h"
#include "core/metrics/metrics.h"

namespace bridgerec {
namespace {

TEST(ValidationGroupsTest, RoundTripsSumsGroupedByHighHashBits) {
  std::vector<MetricAccumulator> users(3);
  users[0].Add(kNdcg, 0.25, 1);
  users[1].Add(kNdcg, 0.5, 1);
  users[2].Add(kRmse, 8, 2);
  const std::vector<uint64_t> id_hashes = {uint64_t{1} << 32, (uint64_t{65} << 32) + 7, 1};
  v1::Validation validation;
  AddValidationGroups(id_hashes, users, validation);

  const std::vector<MetricAccumulator> groups = ReadValidationGroups(validation);
  ASSERT_EQ(groups.size(), 64);
  EXPECT_EQ(groups[1][kNdcg].numerator, 0.75);
  EXPECT_EQ(groups[1][kNdcg].denominator, 2);
  EXPECT_EQ(groups[0].GetValue(kRmse), 2);
  EXPECT_FALSE(groups[0].HasValue(kNdcg));
}

}  // namespace
}  // namespace bridgerec
