#include "core/pipeline/publish_checks.h"

#include <array>
#include <format>
#include <optional>

#include "bridgerec/v1/store.pb.h"
#include "core/base/status.h"
#include "core/base/string_util.h"
#include "core/dataset/dataset.h"
#include "core/dataset/domain.h"
#include "core/dataset/domain_stats.h"
#include "core/metrics/metrics.h"
#include "core/metrics/significance.h"
#include "core/metrics/validation_groups.h"

namespace bridgerec {
namespace {

// Two-sided. Only a loss counts, so an equally good model is rejected about once in 200 times.
constexpr double kMaxPValue = 0.01;

struct MetricTolerance {
  Metric metric;
  double max_relative_loss;  // A loss up to this is accepted, however significant.
};
constexpr std::array<MetricTolerance, 2> kTolerances = {{{kNdcg, 0.05}, {kRmse, 0.02}}};

// Appends to `violations` a message for each metric in which `candidate` is worse than `live`.
void FindRegressions(const v1::Validation& live, const v1::Validation& candidate,
                     std::vector<std::string>& violations) {
  if (live.groups_size() != candidate.groups_size()) return;
  const std::vector<MetricAccumulator> live_groups = ReadValidationGroups(live);
  const std::vector<MetricAccumulator> candidate_groups = ReadValidationGroups(candidate);
  for (const auto& [metric, max_relative_loss] : kTolerances) {
    const std::optional<Difference> difference =
        RunPairedTest(metric, candidate_groups, live_groups);
    if (!difference || difference->p_value.value_or(1) >= kMaxPValue) continue;
    const double live_value = SumAccumulators(live_groups).GetValue(metric);
    const double loss = difference->estimate.value * (kMetrics[metric].higher_is_better ? -1 : 1);
    if (loss <= max_relative_loss * live_value) continue;
    violations.push_back(
        std::format("{} regressed in validation: {} went from {:.4f} to {:.4f} (p = {:.1g})",
                    candidate.target(), kMetrics[metric].label, live_value,
                    live_value + difference->estimate.value, *difference->p_value));
  }
}

absl::Status MakeCheckStatus(const v1::Manifest& live, const std::vector<std::string>& violations) {
  if (violations.empty()) return absl::OkStatus();
  return absl::FailedPreconditionError(std::format("against the live version {}, {}",
                                                   live.version(), JoinStrings(violations, "; ")));
}

}  // namespace

absl::StatusOr<std::vector<ShrinkWarning>> CheckTrainingInput(
    const v1::Manifest& live, const Dataset& dataset, std::span<const std::string> target_names) {
  const std::vector<DomainStats> stats = ComputeDomainStats(dataset);
  std::vector<ShrinkWarning> warnings;
  std::vector<std::string> violations;
  for (const v1::DomainRecord& live_domain : live.domains()) {
    const Domain* domain = dataset.FindDomain(live_domain.name());
    const size_t event_count =
        domain == nullptr ? 0 : stats[dataset.GetDomainIndex(*domain)].event_count;
    if (ExceedsShrinkThreshold(live_domain.events(), event_count)) {
      violations.push_back(std::format("{} {} from {} events to {}", live_domain.name(),
                                       domain == nullptr ? "is missing, so it went" : "shrank",
                                       live_domain.events(), event_count));
    } else if (20 * event_count < 19 * live_domain.events()) {
      warnings.push_back({live_domain.name(), live_domain.events(), event_count});
    }
  }
  for (const v1::HeadRecord& head : live.heads()) {
    const std::string& live_target = live.domains(static_cast<int>(head.domain())).name();
    if (!ContainsName(target_names, live_target)) {
      violations.push_back(live_target + " is no longer a target");
    }
  }
  RETURN_IF_ERROR(MakeCheckStatus(live, violations));
  return warnings;
}

absl::Status CheckValidationMetrics(const v1::Manifest& live, const v1::TrainingRecord& training) {
  std::vector<std::string> violations;
  for (const v1::Validation& live_validation : live.training().validation()) {
    for (const v1::Validation& validation : training.validation()) {
      if (!EqualsIgnoreCase(live_validation.target(), validation.target())) continue;
      FindRegressions(live_validation, validation, violations);
    }
  }
  return MakeCheckStatus(live, violations);
}

}  // namespace bridgerec
