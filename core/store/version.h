#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include <absl/status/statusor.h>

#include "bridgerec/v1/store.pb.h"
#include "core/model/model.h"

namespace bridgerec {

// A trained model with its manifest. Code that must not depend on Model uses version_info.h.
struct Version {
  v1::Manifest manifest;
  Model model;
  std::shared_ptr<const void> lease;  // Keeps the version from being pruned while it exists.
};

// Loads and leases the version `name` of `store`, verifying the checksum of every byte. Returns
// NotFound if there is no such version, FailedPrecondition if its format is not kStoreFormat, and
// DataLoss if it is corrupt or incomplete. Like the functions below, it writes nothing and is
// thread-safe.
absl::StatusOr<Version> LoadVersion(const std::filesystem::path& store, const std::string& name);

// Loads the live version of `store`. Fails like GetLiveVersionName and LoadVersion.
absl::StatusOr<Version> LoadLiveVersion(const std::filesystem::path& store);

// Loads the first version of ListEarlierVersions(store) that loads, or returns NotFound.
absl::StatusOr<Version> LoadEarlierVersion(const std::filesystem::path& store);

}  // namespace bridgerec
