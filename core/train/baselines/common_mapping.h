#pragma once

#include <absl/status/statusor.h>

#include "core/train/baselines/baseline_task.h"
#include "core/train/baselines/factorization.h"

namespace bridgerec {

// The baselines that learn one mapping for all users, from source factors to target factors. Each
// requires task.shared_users to be nonempty, and returns Internal if its loss is not finite.

// Fits EMCDR (Man et al., 2017), whose mapping predicts a user's target factors.
absl::StatusOr<Factors> FitEmcdr(const BaselineTask& task);

// Fits DCDCSR (Zhu et al., 2018), whose mapping predicts benchmark factors: the mean of a user's
// two vectors, weighted by their rating counts. The target's items are refitted to those factors.
absl::StatusOr<Factors> FitDcdcsr(const BaselineTask& task);

// Fits SSCDR (Kang et al., 2019), which averages a user with their source items. A triplet loss
// maps those items nearer to the user's target factors than other source items.
absl::StatusOr<Factors> FitSscdr(const BaselineTask& task);

}  // namespace bridgerec
