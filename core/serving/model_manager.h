#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <mutex>
#include <string>

#include <absl/status/status.h>
#include <absl/status/statusor.h>

#include "core/serving/recommender.h"

namespace bridgerec {

// Owns the Recommender that serves a store, and replaces it when the store changes. A version that
// fails to load never replaces the one being served. Thread-safe.
class ModelManager {
 public:
  struct RefreshResult {
    bool attempted = false;  // True if there was something to load.
    bool changed = false;  // True if the Recommender was replaced, even if load_status is an error.
    absl::Status load_status;
  };

  // Serves `pinned_version` of `store`, or the live version if `pinned_version` is empty. Loads
  // nothing until Refresh is called. Sets glibc's mmap threshold for the whole process.
  ModelManager(std::filesystem::path store, std::string pinned_version);

  // Returns the current Recommender, or null until one has loaded. A request holds the result, so
  // that one version serves all of it. Refresh waits for a replaced Recommender to be released.
  std::shared_ptr<const Recommender> GetRecommender() const;

  // Verifies, loads and warms up whatever has changed in the store, swaps it in, and frees the old
  // Recommender, all on the calling thread, which must not hold a result of GetRecommender. A load
  // that failed is retried when its files change, after 30 seconds, or if `force_retry` is true.
  RefreshResult Refresh(bool force_retry = false);

  // The reason why the Recommender does not match the store, or OK if it does.
  absl::Status load_status() const;
  bool is_pinned() const { return !pinned_version_.empty(); }

 private:
  // Loads `requested_version` and the side files. Leaves `attempted` of the result unset.
  RefreshResult LoadAndSwap(const absl::StatusOr<std::string>& requested_version,
                            const std::string& side_file_signature);
  void SwapRecommender(std::shared_ptr<const Recommender> recommender);

  const std::filesystem::path store_;
  const std::string pinned_version_;

  std::mutex refresh_mutex_;  // Guards the next three members.
  std::string attempted_signature_;
  std::string side_file_signature_;  // Of the catalog and tombstone files being served.
  std::chrono::steady_clock::time_point retry_time_;

  mutable std::mutex mutex_;  // Guards the next two members.
  std::shared_ptr<const Recommender> recommender_;
  absl::Status load_status_;
};

}  // namespace bridgerec
