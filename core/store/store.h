#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

namespace bridgerec {

// A store is a directory with the entries below. The functions of this header only read it, and
// are safe in any thread or process while a StoreWriter changes it.
inline constexpr const char* kVersionsDirectory = "versions";  // One subdirectory per version.
inline constexpr const char* kCurrentFile = "CURRENT";         // The name of the live version.
inline constexpr const char* kHistoryFile = "HISTORY";    // Versions that were live, oldest first.
inline constexpr const char* kHoldFile = "HOLD";          // Exists while a rollback holds.
inline constexpr const char* kRollbackFile = "ROLLBACK";  // The newest version at that rollback.
inline constexpr const char* kCatalogFile = "catalog/items";
inline constexpr const char* kTombstonesFile = "erased";

// Returns the version `name` without its erasure suffix. Erasing users replaces a version with one
// that has the same base name and a new suffix.
std::string GetBaseVersionName(const std::string& name);

// Returns the names of the versions in `store`, oldest first, or none if it cannot be read.
std::vector<std::string> ListVersions(const std::filesystem::path& store);

// Returns the name of the version of `store` that is `name` or has replaced it, or NotFound.
absl::StatusOr<std::string> ResolveVersion(const std::filesystem::path& store,
                                           const std::string& name);

// Returns the name of the live version of `store`. Returns NotFound if none was ever made live,
// DataLoss if kCurrentFile is corrupt, and the errno status if it cannot be read.
absl::StatusOr<std::string> GetLiveVersionName(const std::filesystem::path& store);

// Returns the names of the retained versions of `store` that were live before the live one, newest
// first. A version that was rolled back from, or never made live, is not among them.
std::vector<std::string> ListEarlierVersions(const std::filesystem::path& store);

// Returns true if a rollback holds `store`, so that a newly published version does not become live.
bool IsHeld(const std::filesystem::path& store);

// Returns the file on which a reader holds a shared lock to keep the version `name` of `store` from
// being pruned.
std::filesystem::path GetLeasePath(const std::filesystem::path& store, const std::string& name);

}  // namespace bridgerec
