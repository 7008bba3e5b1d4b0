#pragma once

#include "core/train/baselines/baseline_task.h"
#include "core/train/baselines/factorization.h"

namespace bridgerec {

// The baselines that learn no mapping network.

// Fits each item's mean rating, shrunk toward the target's mean. The factors have no columns.
Factors FitItemMean(const BaselineTask& task);

// Fits each item's expected rating plus a multiple of the user's source bias, with one coefficient
// from ridge regression.
Factors FitBiasTransfer(const BaselineTask& task);

// Fits TGT, the factorization of the target alone, in which a cold user is an average user.
Factors FitTargetOnly(const BaselineTask& task);

// Fits collective matrix factorization (Singh and Gordon, 2008): one vector for a user in all
// domains.
Factors FitCmf(const BaselineTask& task);

}  // namespace bridgerec
