#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/metrics/metrics.h"

namespace bridgerec {

namespace v1 {
class Validation;
}  // namespace v1

// A manifest stores validation metrics as sums over fixed groups of users. That allows a paired
// test between two versions without storing any one user's metrics.

// Appends the groups to `validation`. user_metrics[i] is added to the group that id_hashes[i], the
// StableHash of that user's id, selects.
void AddValidationGroups(std::span<const uint64_t> id_hashes,
                         std::span<const MetricAccumulator> user_metrics,
                         v1::Validation& validation);

// Returns one accumulator for each group of `validation`, with the sums of kNdcg and kRmse only.
std::vector<MetricAccumulator> ReadValidationGroups(const v1::Validation& validation);

}  // namespace bridgerec
