#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "core/base/thread_pool.h"
#include "core/ingest/dataset_options.h"
#include "core/ingest/ingest_report.h"
#include "core/pipeline/domain_selection.h"
#include "core/pipeline/observer.h"
#include "core/store/activation.h"
#include "core/store/publish.h"
#include "core/train/common/train_options.h"

namespace bridgerec {

struct TrainPipelineOptions {
  DatasetOptions dataset;  // The store's tombstones, if it has any, replace is_user_erased.
  DomainSelection domains;
  TrainOptions training;  // `domains` replaces its sources.

  std::filesystem::path store_path;  // Created if missing. May be empty only in a dry run.
  size_t keep_count = kDefaultKeptVersions;
  std::vector<std::string> make_private;  // As in CatalogChange.
  std::vector<std::string> make_public;

  bool dry_run = false;  // Loads and checks the input, but trains and writes nothing.
  bool force = false;    // Skips the checks against the live version and the stored catalog.
};

struct TrainPipelineResult {
  std::vector<DomainReport> domains;       // Of the loaded dataset.
  std::optional<PublishResult> published;  // nullopt after a dry run.
};

// Loads the dataset, checks it against the store's live version, publishes any catalog change,
// trains, and publishes the model. Reports to `observer` meanwhile.
//
// Returns FailedPrecondition with PipelineRemedy::kCompleteInputOrForce, before writing anything,
// if CheckTrainingInput fails. A model that fails CheckValidationMetrics is not an error: it is
// stored but not made live, and PublishResult::check_status has the reason. Returns InvalidArgument
// if options.store_path is required and empty. Also fails like CheckWritable, LoadSelectedDomains,
// ResolveTargets, PublishCatalog, Train and PublishModel. A published catalog stays published if a
// later step fails.
absl::StatusOr<TrainPipelineResult> RunTrainPipeline(TrainPipelineOptions options,
                                                     const ThreadPool& thread_pool,
                                                     PipelineObserver& observer);

}  // namespace bridgerec
