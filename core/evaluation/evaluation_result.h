#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/metrics/metrics.h"
#include "core/metrics/significance.h"
#include "core/metrics/split.h"

namespace bridgerec {

// One metric of one arm. The first arm is tested against the best baseline, and every other arm
// against the first.
struct MetricResult {
  Estimate estimate;
  std::optional<Difference> difference;  // This arm minus the reference arm.
  size_t reference_arm_index = 0;
};

// The metrics of one arm on one segment.
struct ArmMetrics {
  std::array<std::optional<MetricResult>, kMetrics.size()> metrics;  // By Metric.
  // The fraction of the target's items that is in some user's list, averaged over the splits.
  double coverage = 0;
};

// All test users, or those whose source history has a length in some range.
struct UserSegment {
  std::string name;  // "all", or the range, as in "4-9".
  size_t user_count = 0;
  std::vector<ArmMetrics> arms;  // By arm index.
};

// How one arm was trained.
struct ArmSummary {
  std::string name;
  bool is_baseline = true;           // As in ExperimentArm.
  double cpu_seconds = 0;            // For one training, averaged over the splits.
  std::vector<std::string> sources;  // On the first split; empty if there was no choice.
  std::vector<double> losses;        // At each training step of the first split.
};

// The test users of one split for whom one arm gave an empty list.
struct MissingUsers {
  size_t arm_index = 0;
  size_t user_count = 0;
};

// How the splits of an experiment were made.
struct EvaluationProtocol {
  SplitOptions split_options;
  uint64_t first_seed = 0;
  int seed_count = 1;
  size_t untimed_event_count = 0;  // These stay in training. 0 unless the split is by time.
  std::vector<MissingUsers> missing_users;  // In order of evaluation; no count is 0.
};

// The result of comparing the arms of one experiment on one target.
struct EvaluationResult {
  std::string target_name;
  EvaluationProtocol protocol;
  std::vector<ArmSummary> arms;
  std::vector<UserSegment> segments;  // All users first. No segment is empty.
};

}  // namespace bridgerec
