#include "core/metrics/validation_groups.h"

#include <cstddef>

#include "bridgerec/v1/store.pb.h"

namespace bridgerec {
namespace {

constexpr size_t kGroupCount = 64;

}  // namespace

void AddValidationGroups(std::span<const uint64_t> id_hashes,
                         std::span<const MetricAccumulator> user_metrics,
                         v1::Validation& validation) {
  std::vector<MetricAccumulator> groups(kGroupCount);
  // The low bits of the hash selected the validation users, so the high bits select the group.
  for (size_t i = 0; i < user_metrics.size(); ++i)
    groups[(id_hashes[i] >> 32) % kGroupCount] += user_metrics[i];
  for (const MetricAccumulator& sums : groups) {
    v1::ValidationGroup& group = *validation.add_groups();
    group.set_users(static_cast<uint32_t>(sums[kNdcg].denominator));
    group.set_ndcg_sum(sums[kNdcg].numerator);
    group.set_ratings(static_cast<uint32_t>(sums[kRmse].denominator));
    group.set_squared_errors(sums[kRmse].numerator);
  }
}

std::vector<MetricAccumulator> ReadValidationGroups(const v1::Validation& validation) {
  std::vector<MetricAccumulator> groups;
  for (const v1::ValidationGroup& group : validation.groups()) {
    MetricAccumulator& sums = groups.emplace_back();
    sums.Add(kNdcg, group.ndcg_sum(), group.users());
    sums.Add(kRmse, group.squared_errors(), group.ratings());
  }
  return groups;
}

}  // namespace bridgerec
