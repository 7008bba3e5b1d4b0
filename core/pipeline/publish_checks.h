#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <absl/status/status.h>
#include <absl/status/statusor.h>

namespace bridgerec {

struct Dataset;

namespace v1 {
class Manifest;
class TrainingRecord;
}  // namespace v1

// These checks decide whether a new model may replace the live one. An error's message names the
// live version, and gives the values of every violation.

// A domain that has lost over 5% of its events, which is more than a sliding export window
// explains, but that is within the shrink threshold.
struct ShrinkWarning {
  std::string domain_name;
  size_t live_event_count = 0;
  size_t new_event_count = 0;
};

// Compares `dataset` and `target_names` with the version `live`, and returns a warning for each
// domain that shrank. Returns FailedPrecondition if a domain of `live` is missing or exceeds the
// shrink threshold, or if a target of `live` is not in `target_names`.
absl::StatusOr<std::vector<ShrinkWarning>> CheckTrainingInput(
    const v1::Manifest& live, const Dataset& dataset, std::span<const std::string> target_names);

// Returns FailedPrecondition if, for a target of the version `live`, the validation of `training`
// is significantly worse (paired test, p < 0.01) by over 5% of NDCG@10 or 2% of RMSE.
absl::Status CheckValidationMetrics(const v1::Manifest& live, const v1::TrainingRecord& training);

}  // namespace bridgerec
