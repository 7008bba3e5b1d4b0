#pragma once

#include <array>
#include <cstddef>

// The hyperparameters of automatic source selection. RecordSourceSelectionHyperparameters stores
// each of them in the manifest.
namespace bridgerec::source_selection {

// The significance threshold, in standard errors. An unrelated domain exceeds it about once in 160
// trainings.
inline constexpr double kMinZScore = 2.5;

// With fewer shared users than this, a failure of every candidate is inconclusive.
inline constexpr size_t kMinSharedUserCount = 200;

// The probe samples shared users until it reaches either limit.
inline constexpr size_t kMaxProbeUserCount = 20'000;
inline constexpr size_t kMaxProbeEventCount = 1'500'000;

// How many of the sampled users are tested, and how many of their most recent events are used.
inline constexpr size_t kMaxTestedUserCount = 2000;
inline constexpr size_t kMaxSourceEventCount = 40;
inline constexpr size_t kMaxTargetEventCount = 20;

// The weights with which the probe is mixed with best sellers.
inline constexpr std::array<double, 3> kMixtureWeights = {0.15, 0.4, 0.7};
// The element of kMixtureWeights that the permutation test uses.
inline constexpr int kPermutationMixtureIndex = 1;

}  // namespace bridgerec::source_selection
