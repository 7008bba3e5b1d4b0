#include "core/metrics/validation_record.h"

#include <cstdint>
#include <vector>

#include "core/metrics/validation_groups.h"

namespace bridgerec {
namespace {

v1::Figures SummarizeMetrics(std::span<const MetricAccumulator> user_metrics) {
  const MetricAccumulator total = SumAccumulators(user_metrics);
  v1::Figures summary;
  summary.set_ndcg(total.GetValue(kNdcg));
  summary.set_recall(total.GetValue(kRecall));
  if (total.HasValue(kMae)) {
    summary.set_mae(total.GetValue(kMae));
    summary.set_rmse(total.GetValue(kRmse));
  }
  return summary;
}

}  // namespace

v1::Validation MakeValidationRecord(const OverlapUsers& overlap_users,
                                    std::span<const MetricAccumulator> model_metrics,
                                    std::span<const MetricAccumulator> baseline_metrics) {
  v1::Validation validation;
  validation.set_target(overlap_users.target->name);
  validation.set_shared_users(overlap_users.users.size());
  validation.set_validation_users(model_metrics.size());
  if (model_metrics.empty()) return validation;
  std::vector<uint64_t> id_hashes;
  for (const OverlapUser& user : overlap_users.users) {
    if (user.is_validation) id_hashes.push_back(user.id_hash);
  }
  AddValidationGroups(id_hashes, model_metrics, validation);
  *validation.mutable_model() = SummarizeMetrics(model_metrics);
  *validation.mutable_baseline() = SummarizeMetrics(baseline_metrics);
  return validation;
}

}  // namespace bridgerec
