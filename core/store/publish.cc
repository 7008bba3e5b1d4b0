#include "core/store/publish.h"

#include <format>
#include <memory>
#include <random>
#include <string_view>

#include <absl/time/clock.h>
#include <absl/time/time.h>

#include "core/base/file.h"
#include "core/base/status.h"
#include "core/model/erase_users.h"
#include "core/store/store.h"
#include "core/store/user_tombstones.h"
#include "core/store/version_info.h"
#include "core/store/writer.h"

namespace bridgerec {
namespace {

// Returns a name that sorts by `now`, to the millisecond. Its random suffix keeps the names of
// different stores distinct.
std::string MakeVersionName(absl::Time now) {
  return std::format("{}-{:03x}{:05x}",
                     absl::FormatTime("%Y%m%dT%H%M%SZ", now, absl::UTCTimeZone()),
                     absl::ToUnixMillis(now) % 1000, std::random_device()() % (1 << 20));
}

// Implements PublishModel under the write lock of `writer`.
absl::Status PublishModelLocked(const StoreWriter& writer, Model& model,
                                const PublishOptions& options, const ThreadPool& thread_pool,
                                PublishResult& result) {
  const std::filesystem::path& store = writer.store();
  ASSIGN_OR_RETURN(const UserTombstones tombstones, UserTombstones::Load(store));
  if (!tombstones.empty()) {
    EraseUsers(
        model, [&](std::string_view user_id) { return tombstones.Contains(user_id); }, thread_pool);
  }
  if (const auto last_good = LoadLastGoodManifest(store); last_good.ok() && options.publish_check) {
    result.check_status = options.publish_check(*last_good);
  }
  result.is_held = IsHeld(store);
  const absl::Time now = absl::Now();
  v1::Manifest& manifest = result.manifest;
  manifest.set_version(MakeVersionName(now));
  manifest.mutable_create_time()->set_seconds(absl::ToUnixSeconds(now));
  manifest.set_needs_catalog(!GetFileSignature(store / kCatalogFile).empty());
  RETURN_IF_ERROR(writer.AddVersion(model, manifest));
  if (result.is_live()) RETURN_IF_ERROR(SetLiveVersion(writer, manifest.version()));
  // A failure to prune is ignored, because the next publication retries it.
  result.pruned_versions =
      PruneVersions(writer, options.keep_count).value_or(std::vector<std::string>());
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<PublishResult> PublishModel(const std::filesystem::path& store, Model& model,
                                           const v1::TrainingRecord& training,
                                           const PublishOptions& options,
                                           const ThreadPool& thread_pool) {
  ASSIGN_OR_RETURN(const std::unique_ptr<StoreWriter> writer, StoreWriter::OpenOrCreate(store));
  PublishResult result;
  *result.manifest.mutable_training() = training;
  RETURN_IF_ERROR(AnnotateStatus(std::format("cannot publish to {}", store.string()),
                                 PublishModelLocked(*writer, model, options, thread_pool, result)));
  return result;
}

}  // namespace bridgerec
