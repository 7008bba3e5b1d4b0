#pragma once

#include <absl/status/statusor.h>

#include "core/train/baselines/baseline_task.h"
#include "core/train/baselines/factorization.h"

namespace bridgerec {

// Fits NIPT-CDR exactly as its paper specifies it: factors without biases, and the generated
// mapping alone. Requires task.shared_users to be nonempty. Returns Internal if the loss is not
// finite.
absl::StatusOr<Factors> FitNiptPaper(const BaselineTask& task);

}  // namespace bridgerec
