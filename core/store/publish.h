#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <absl/status/status.h>
#include <absl/status/statusor.h>

#include "bridgerec/v1/store.pb.h"
#include "core/base/thread_pool.h"
#include "core/store/activation.h"

namespace bridgerec {

struct Model;

struct PublishOptions {
  // Returns OK if the new version may replace `last_good`, the result of LoadLastGoodManifest. It
  // runs under the store's write lock, and only if that manifest exists. May be null.
  std::function<absl::Status(const v1::Manifest& last_good)> publish_check;
  size_t keep_count = kDefaultKeptVersions;  // For PruneVersions.
};

// The outcome of PublishModel.
struct PublishResult {
  v1::Manifest manifest;
  absl::Status check_status;  // If it is an error, the version is stored but not live.
  bool is_held = false;       // A rollback's hold kept the version from becoming live.
  std::vector<std::string> pruned_versions;

  bool is_live() const { return check_status.ok() && !is_held; }
};

// Adds `model` with its `training` record as a new version of `store`, which is created if it does
// not exist. Makes the version live unless options.publish_check or a hold prevents that, and
// prunes old versions. It first removes from `model` the users who were erased while it was
// training.
//
// Blocks while another writer has the store open. Fails like StoreWriter and UserTombstones::Load.
// Whenever it fails or the process is killed, a complete version stays live.
absl::StatusOr<PublishResult> PublishModel(const std::filesystem::path& store, Model& model,
                                           const v1::TrainingRecord& training,
                                           const PublishOptions& options = {},
                                           const ThreadPool& thread_pool = ThreadPool(1));

}  // namespace bridgerec
