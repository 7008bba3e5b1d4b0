#include "core/pipeline/train_pipeline.h"

#include <memory>
#include <span>
#include <string_view>
#include <utility>

#include "bridgerec/v1/store.pb.h"
#include "core/base/status.h"
#include "core/dataset/catalog.h"
#include "core/dataset/dataset.h"
#include "core/ingest/catalog_file.h"
#include "core/ingest/load_dataset.h"
#include "core/pipeline/publish_checks.h"
#include "core/pipeline/remedy.h"
#include "core/store/catalog_store.h"
#include "core/store/user_tombstones.h"
#include "core/store/version_info.h"
#include "core/store/writer.h"
#include "core/train/common/progress.h"
#include "core/train/common/train_result.h"
#include "core/train/trainer.h"

namespace bridgerec {
namespace {

// Checks options.store_path before any slow step, and returns the store's tombstones.
absl::StatusOr<UserTombstones> CheckStoreAndLoadTombstones(const TrainPipelineOptions& options) {
  if (options.store_path.empty()) {
    if (options.dry_run) return UserTombstones();
    return InvalidArgumentError("store_path must not be empty unless dry_run is set");
  }
  if (!options.dry_run) RETURN_IF_ERROR(CheckWritable(options.store_path));
  return UserTombstones::Load(options.store_path);
}

// Runs CheckTrainingInput before training, so that a truncated export fails early. Returns the name
// of the version that it compared with, or an empty string if it skipped the check.
absl::StatusOr<std::string> CheckAgainstLiveVersion(const TrainPipelineOptions& options,
                                                    const Dataset& dataset,
                                                    std::span<const std::string> target_names,
                                                    PipelineObserver& observer) {
  if (options.force) return "";
  const absl::StatusOr<v1::Manifest> live = LoadLastGoodManifest(options.store_path);
  if (!live.ok()) return "";
  const absl::StatusOr<std::vector<ShrinkWarning>> warnings =
      CheckTrainingInput(*live, dataset, target_names);
  RETURN_IF_ERROR(WithRemedy(warnings.status(), PipelineRemedy::kCompleteInputOrForce));
  for (const ShrinkWarning& warning : *warnings) observer.OnShrinkWarning(warning);
  return live->version();
}

// Publishes the loaded catalog and the privacy changes, or only checks them in a dry run. It runs
// before training, so that it does not overwrite the catalog updates that are made meanwhile.
absl::Status ApplyCatalogChange(const TrainPipelineOptions& options, const LoadResult& loaded,
                                PipelineObserver& observer) {
  CatalogChange change = {.make_private = options.make_private,
                          .make_public = options.make_public,
                          .force = options.force};
  if (!loaded.catalog.sections.empty()) {
    change.edit = [&](Catalog& catalog) {
      ReplaceSections(loaded.catalog, options.dataset.catalog_files, catalog);
      return absl::OkStatus();
    };
  }
  if (change.empty()) return absl::OkStatus();
  if (options.dry_run) {
    return PreviewCatalogChange(options.store_path, change, loaded.dataset).status();
  }
  ASSIGN_OR_RETURN(const std::unique_ptr<StoreWriter> writer,
                   StoreWriter::OpenOrCreate(options.store_path));
  ASSIGN_OR_RETURN(const StoredCatalog stored, PublishCatalog(*writer, change, loaded.dataset));
  observer.OnCatalogPublished(stored.version);
  return absl::OkStatus();
}

// Publishes `trained` behind the publish checks. The input check is repeated only if a version
// other than `checked_version` became live during training.
absl::StatusOr<PublishResult> CheckAndPublishModel(const TrainPipelineOptions& options,
                                                   std::span<const std::string> target_names,
                                                   const std::string& checked_version,
                                                   TrainResult& trained,
                                                   const ThreadPool& thread_pool) {
  PublishOptions publish_options = {.keep_count = options.keep_count};
  if (!options.force) {
    publish_options.publish_check = [&](const v1::Manifest& live) {
      if (live.version() != checked_version) {
        RETURN_IF_ERROR(CheckTrainingInput(live, trained.model.dataset, target_names).status());
      }
      return CheckValidationMetrics(live, trained.record);
    };
  }
  return PublishModel(options.store_path, trained.model, trained.record, publish_options,
                      thread_pool);
}

}  // namespace

absl::StatusOr<TrainPipelineResult> RunTrainPipeline(TrainPipelineOptions options,
                                                     const ThreadPool& thread_pool,
                                                     PipelineObserver& observer) {
  ASSIGN_OR_RETURN(const UserTombstones tombstones, CheckStoreAndLoadTombstones(options));
  if (!tombstones.empty()) {
    options.dataset.is_user_erased = [&](std::string_view user_id) {
      return tombstones.Contains(user_id);
    };
  }
  ASSIGN_OR_RETURN(LoadResult loaded,
                   LoadSelectedDomains(options.dataset, options.domains, thread_pool, observer));
  ASSIGN_OR_RETURN(const std::vector<std::string> target_names,
                   ResolveTargets(loaded.dataset, options.domains, observer));

  std::string checked_version;
  if (!options.store_path.empty()) {
    ASSIGN_OR_RETURN(checked_version,
                     CheckAgainstLiveVersion(options, loaded.dataset, target_names, observer));
    RETURN_IF_ERROR(ApplyCatalogChange(options, loaded, observer));
  }
  TrainPipelineResult result = {.domains = std::move(loaded.report.domains)};
  if (options.dry_run) return result;

  loaded.catalog = {};  // Lowers the peak memory of training.
  options.training.sources = ResolveSources(loaded.dataset, options.domains);
  Progress progress([&](std::string_view line) { observer.OnProgress(line); });
  ASSIGN_OR_RETURN(TrainResult trained, Train(std::move(loaded.dataset), target_names,
                                              options.training, thread_pool, progress));
  ASSIGN_OR_RETURN(result.published, CheckAndPublishModel(options, target_names, checked_version,
                                                          trained, thread_pool));
  return result;
}

}  // namespace bridgerec
