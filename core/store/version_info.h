#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "bridgerec/v1/store.pb.h"
#include "core/dataset/dataset.h"
#include "core/dataset/event.h"

namespace bridgerec {

// These functions read parts of a version without exposing Model. They write nothing, lease the
// version only while they run, and are thread-safe.

// Returns the manifest of the version `name` of `store`, without reading its arrays. Returns
// NotFound if there is no such version, FailedPrecondition if its format is not kStoreFormat, and
// DataLoss if it is corrupt.
absl::StatusOr<v1::Manifest> LoadManifest(const std::filesystem::path& store,
                                          const std::string& name);

// Returns the first manifest that loads among those of the live version of `store` and of
// ListEarlierVersions(store), or NotFound.
absl::StatusOr<v1::Manifest> LoadLastGoodManifest(const std::filesystem::path& store);

// Returns a dataset with the domains, items and event types of the live version of `store`, and no
// users. Fails like GetLiveVersionName and LoadManifest.
absl::StatusOr<Dataset> LoadLiveDomains(const std::filesystem::path& store);

// One event of a StoredUser.
struct StoredEvent {
  std::string domain_name;
  std::string item_id;
  std::optional<float> rating;  // On the domain's scale; nullopt if unrated.
  uint32_t time = kUntimed;     // As Event::time.
  float weight = 1;
};

// What one version holds on one user.
struct StoredUser {
  std::vector<StoredEvent> events;    // In history order.
  size_t neighbor_count = 0;          // The length of the user's neighbor list.
  bool is_in_neighbor_index = false;  // The neighbor index holds the user's embedding.
  bool has_baseline_vectors = false;  // A baseline model holds a user vector for each target.
};

// Loads and verifies the whole version `name` of `store`, and returns what it holds on `user_id`,
// or nullopt if it holds nothing. Fails like LoadManifest.
absl::StatusOr<std::optional<StoredUser>> LoadStoredUser(const std::filesystem::path& store,
                                                         const std::string& name,
                                                         std::string_view user_id);

}  // namespace bridgerec
