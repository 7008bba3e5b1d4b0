#pragma once

#include <cstdint>
#include <vector>

#include <absl/status/statusor.h>

#include "bridgerec/v1/store.pb.h"
#include "core/association/baskets.h"
#include "core/base/thread_pool.h"
#include "core/dataset/dataset.h"
#include "core/dataset/domain.h"
#include "core/train/common/train_options.h"

namespace bridgerec {

// Returns the other domains of the dataset of `baskets` as candidate sources of `target`, none of
// them chosen, in descending order of sqrt(ICARR) times the count of shared users. ICARR alone
// favors small domains, whose few items give few rules of their own. Fails if rule mining does.
absl::StatusOr<v1::Selection> RankSources(const Baskets& baskets, const Domain& target,
                                          const ThreadPool& thread_pool);

// Returns the sources of `target`. If `options` names sources, or there is only one other domain,
// those are chosen without a test. Otherwise each candidate of RankSources must predict the target
// by itself, and the list is truncated where more sources are significantly worse. Fails like
// RankSources.
absl::StatusOr<v1::Selection> SelectSources(const Baskets& baskets, const Domain& target,
                                            const TrainOptions& options,
                                            const ThreadPool& thread_pool);

// Returns the indexes in `dataset` of the domains that `selection` chose, ascending.
std::vector<uint32_t> GetChosenSources(const Dataset& dataset, const v1::Selection& selection);

// Adds the "source_selection." hyperparameters to `record` if any of its selections is automatic.
void RecordSourceSelectionHyperparameters(v1::TrainingRecord& record);

}  // namespace bridgerec
