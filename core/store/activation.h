#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <absl/status/status.h>
#include <absl/status/statusor.h>

#include "core/store/writer.h"

namespace bridgerec {

inline constexpr int kDefaultKeptVersions = 5;

// Each function changes the store of `writer`, and also returns the errors of its methods.

// Makes the version `name` live without verifying it, and records it in the history.
absl::Status SetLiveVersion(const StoreWriter& writer, const std::string& name);

// Verifies the version `name`, makes it live, releases any hold, and returns its resolved name. An
// empty `name` selects the newest version or, if none was trained since the last rollback, the live
// one. Returns FailedPrecondition if there is neither, and fails like LoadVersion.
absl::StatusOr<std::string> ActivateVersion(const StoreWriter& writer, const std::string& name);

// Verifies the version `name`, makes it live, and returns its resolved name. It also sets a hold,
// so that PublishModel makes no version live until ActivateVersion is called. An empty `name`
// selects the first of ListEarlierVersions that loads. Returns FailedPrecondition if that list is
// empty, and fails like LoadVersion.
absl::StatusOr<std::string> RollBackVersion(const StoreWriter& writer, const std::string& name);

// Deletes all but the newest `keep_count` versions, and returns the deleted names. It never deletes
// the live version, the one that was live before it, or a leased one. Fails like
// GetLiveVersionName.
absl::StatusOr<std::vector<std::string>> PruneVersions(const StoreWriter& writer,
                                                       size_t keep_count);

}  // namespace bridgerec
