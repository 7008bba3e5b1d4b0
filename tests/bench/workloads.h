#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "client/tools/load.h"

namespace bridgerec {

class Recommender;

// One kind of call, with many different requests.
struct Workload {
  std::string name;
  std::string reference_name;  // The workload that its cost is reported relative to.
  LoadTestPlan plan;
};

// Indexes into the result of BuildWorkloads.
inline constexpr size_t kEmptyCallWorkloadIndex = 0;  // A health check.
inline constexpr size_t kRecommendWorkloadIndex = 1;  // Recommend for a stored user, no options.

// Returns the workloads for the first target of `recommender`. One of them filters by `category`
// unless that is empty, which requires a catalog that has it. A response is valid only if it has
// as many items as were requested.
std::vector<Workload> BuildWorkloads(const Recommender& recommender, const std::string& category);

}  // namespace bridgerec
