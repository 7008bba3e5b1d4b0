#include "core/store/erasure.h"

#include <filesystem>
#include <format>
#include <random>
#include <string_view>
#include <utility>

#include <absl/container/flat_hash_set.h>
#include <absl/functional/function_ref.h>

#include "core/base/status.h"
#include "core/model/erase_users.h"
#include "core/store/store.h"
#include "core/store/user_tombstones.h"
#include "core/store/version.h"

namespace bridgerec {
namespace {

// Returns the name that replaces the version `name`: its base name, "-e", the next revision in five
// hexadecimal digits, and three random ones.
std::string MakeReplacementName(const std::string& name) {
  const std::string base_name = GetBaseVersionName(name);
  const int revision = name.size() > base_name.size()
                           ? std::stoi(name.substr(base_name.size() + 2, 5), nullptr, 16)
                           : 0;
  return std::format("{}-e{:05x}{:03x}", base_name, revision + 1, std::random_device()() % 4096);
}

// Replaces the version `name` if it holds a user for whom `is_erased` returns true.
absl::StatusOr<VersionErasure> EraseUsersFromVersion(
    const StoreWriter& writer, const std::string& name,
    absl::FunctionRef<bool(std::string_view)> is_erased, const ThreadPool& thread_pool) {
  const bool is_live = GetLiveVersionName(writer.store()).value_or("") == name;
  VersionErasure result{name};
  ASSIGN_OR_RETURN(const std::string resolved_name, ResolveVersion(writer.store(), name));
  if (resolved_name != name) {
    // An interrupted erasure left both versions. The caller processes the replacement later.
    result.replacement = resolved_name;
  } else {
    ASSIGN_OR_RETURN(Version version, LoadVersion(writer.store(), name));
    result.user_count = EraseUsers(version.model, is_erased, thread_pool);
    if (result.user_count == 0) return result;
    result.replacement = MakeReplacementName(name);
    version.manifest.set_version(result.replacement);
    RETURN_IF_ERROR(writer.AddVersion(version.model, version.manifest));
  }
  if (is_live) RETURN_IF_ERROR(writer.ReplaceFile(kCurrentFile, result.replacement + '\n'));
  RETURN_IF_ERROR(writer.RemovePath(std::filesystem::path(kVersionsDirectory) / name));
  return result;
}

}  // namespace

absl::StatusOr<ErasureResult> EraseUsersFromStore(const StoreWriter& writer,
                                                  std::span<const std::string> user_ids,
                                                  const ThreadPool& thread_pool) {
  ASSIGN_OR_RETURN(UserTombstones tombstones, UserTombstones::Load(writer.store()));
  absl::flat_hash_set<std::string> unknown_ids;
  for (const std::string& user_id : user_ids) {
    if (!tombstones.Contains(user_id)) unknown_ids.insert(user_id);
    tombstones.Add(user_id);
  }
  RETURN_IF_ERROR(tombstones.Save(writer));
  absl::flat_hash_set<std::string> found_ids;
  const auto is_erased = [&](std::string_view user_id) {
    if (!tombstones.Contains(user_id)) return false;
    unknown_ids.erase(*found_ids.emplace(user_id).first);
    return true;
  };
  std::vector<VersionErasure> versions;
  absl::Status first_error;
  for (const std::string& name : ListVersions(writer.store())) {
    const absl::StatusOr<VersionErasure> result =
        EraseUsersFromVersion(writer, name, is_erased, thread_pool);
    first_error.Update(result.status());
    if (result.ok()) versions.push_back(*result);
  }
  RETURN_IF_ERROR(AnnotateStatus(
      "a version may still hold these users; repair it or delete its directory, and run this again",
      first_error));
  return ErasureResult{std::move(versions), found_ids.size(), unknown_ids.size()};
}

}  // namespace bridgerec
