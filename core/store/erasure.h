#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "core/base/thread_pool.h"
#include "core/store/writer.h"

namespace bridgerec {

// The outcome of an erasure for one version.
struct VersionErasure {
  std::string version;
  std::string replacement;  // The version that replaced it, or empty if it is unchanged.
  size_t user_count = 0;    // The users removed from it.
};

struct ErasureResult {
  std::vector<VersionErasure> versions;  // Oldest first.
  size_t found_count = 0;                // The users with a tombstone whom any version held.
  size_t unknown_count = 0;  // The given ids that no version held and that had no tombstone.
};

// Adds tombstones for `user_ids` to the store of `writer`, then replaces each version that holds
// any user with a tombstone. If a version cannot be loaded or replaced, returns the first such
// error after processing the others. After an interruption, any later call completes the work.
absl::StatusOr<ErasureResult> EraseUsersFromStore(const StoreWriter& writer,
                                                  std::span<const std::string> user_ids,
                                                  const ThreadPool& thread_pool);

}  // namespace bridgerec
