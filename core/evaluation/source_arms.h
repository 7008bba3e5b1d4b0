#pragma once

#include <cstddef>
#include <vector>

#include "core/evaluation/experiment.h"

namespace bridgerec {

// Returns variants of `base_arm` with these sources, in order: all, the first one and two of
// RankSources, and those of the ACDRM paper (the highest ICARR, the lowest, the top two, and one to
// four at random). A variant that equals "all" with `candidate_count` other domains is omitted.
std::vector<ExperimentArm> MakeSourceArms(const ExperimentArm& base_arm, size_t candidate_count);

}  // namespace bridgerec
