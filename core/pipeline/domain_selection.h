#pragma once

#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "core/base/thread_pool.h"
#include "core/dataset/dataset.h"
#include "core/ingest/dataset_options.h"
#include "core/ingest/load_dataset.h"
#include "core/pipeline/observer.h"

namespace bridgerec {

// The target and source domains that the caller asks for. Names may be in any letter case.
struct DomainSelection {
  std::vector<std::string> target_names;
  bool all_targets = false;  // Every domain that has shared users is a target.
  // If empty, and not all_sources, training selects the sources.
  std::vector<std::string> source_names;
  bool all_sources = false;
};

// Loads the dataset of `options`, and passes its report to `observer`. Fails like LoadDataset, and
// then with InvalidArgument and PipelineRemedy::kUseReportedDomain if the dataset lacks a domain
// that `selection` names or, unless options.domain_names is set, that options.rating_scales names.
absl::StatusOr<LoadResult> LoadSelectedDomains(const DatasetOptions& options,
                                               const DomainSelection& selection,
                                               const ThreadPool& thread_pool,
                                               PipelineObserver& observer);

// Returns the names of the targets of `selection`, with the spelling and order of `dataset`. Under
// all_targets, a domain that shares no user with a source is omitted and passed to `observer`.
// Returns FailedPrecondition for such a domain otherwise, or if every domain is omitted, and
// InvalidArgument if `selection` has no target in `dataset`.
absl::StatusOr<std::vector<std::string>> ResolveTargets(const Dataset& dataset,
                                                        const DomainSelection& selection,
                                                        PipelineObserver& observer);

// Returns the names of the sources of `selection`, with the spelling and order of `dataset`. The
// result is empty if `selection` leaves the choice to training.
std::vector<std::string> ResolveSources(const Dataset& dataset, const DomainSelection& selection);

}  // namespace bridgerec
