#include "core/store/activation.h"

#include <algorithm>
#include <filesystem>
#include <span>

#include <fcntl.h>
#include <sys/file.h>

#include "core/base/file.h"
#include "core/base/status.h"
#include "core/store/store.h"
#include "core/store/version.h"

namespace bridgerec {
namespace {

// Returns the resolved name of the version `name` if it loads.
absl::StatusOr<std::string> VerifyVersion(const std::filesystem::path& store,
                                          const std::string& name) {
  ASSIGN_OR_RETURN(std::string resolved_name, ResolveVersion(store, name));
  RETURN_IF_ERROR(LoadVersion(store, resolved_name).status());
  return resolved_name;
}

// Returns the version that ActivateVersion selects for an empty name.
absl::StatusOr<std::string> SelectDefaultVersion(const std::filesystem::path& store) {
  const std::vector<std::string> names = ListVersions(store);
  const std::string newest_at_rollback = ReadFile(store / kRollbackFile).value_or("");
  if (!names.empty() && GetBaseVersionName(names.back()) > newest_at_rollback) return names.back();
  absl::StatusOr<std::string> live_name = GetLiveVersionName(store);
  if (live_name.ok()) return live_name;
  return absl::FailedPreconditionError("name the version; `bridgerec models list` shows them");
}

absl::Status WriteHistory(const StoreWriter& writer, std::span<const std::string> newest_first) {
  std::string text;
  for (const std::string& name : newest_first) text.insert(0, GetBaseVersionName(name) + '\n');
  return writer.ReplaceFile(kHistoryFile, text);
}

}  // namespace

absl::Status SetLiveVersion(const StoreWriter& writer, const std::string& name) {
  std::vector<std::string> history = ListEarlierVersions(writer.store());
  if (const auto live_name = GetLiveVersionName(writer.store()); live_name.ok())
    history.insert(history.begin(), *live_name);
  std::erase_if(history, [&](const std::string& entry) {
    return GetBaseVersionName(entry) == GetBaseVersionName(name);
  });
  history.insert(history.begin(), name);
  // Readers ignore the lines after the live version's, so a crash between the writes has no effect.
  RETURN_IF_ERROR(WriteHistory(writer, history));
  return writer.ReplaceFile(kCurrentFile, name + '\n');
}

absl::StatusOr<std::string> ActivateVersion(const StoreWriter& writer, const std::string& name) {
  ASSIGN_OR_RETURN(const std::string requested_name,
                   name.empty() ? SelectDefaultVersion(writer.store()) : name);
  ASSIGN_OR_RETURN(std::string resolved_name, VerifyVersion(writer.store(), requested_name));
  RETURN_IF_ERROR(SetLiveVersion(writer, resolved_name));
  RETURN_IF_ERROR(writer.RemovePath(kHoldFile));
  return resolved_name;
}

absl::StatusOr<std::string> RollBackVersion(const StoreWriter& writer, const std::string& name) {
  std::vector<std::string> history = ListEarlierVersions(writer.store());
  absl::StatusOr<std::string> resolved_name =
      absl::FailedPreconditionError("no kept version was live before this one");
  for (const std::string& candidate : name.empty() ? history : std::span(&name, 1)) {
    if (!resolved_name.ok()) resolved_name = VerifyVersion(writer.store(), candidate);
  }
  RETURN_IF_ERROR(resolved_name.status());
  // The versions that are rolled back from leave the history, so that none becomes a fallback.
  if (const auto entry = std::ranges::find(history, *resolved_name); entry != history.end()) {
    history.erase(history.begin(), entry + 1);
  }
  history.insert(history.begin(), *resolved_name);
  RETURN_IF_ERROR(
      writer.ReplaceFile(kRollbackFile, GetBaseVersionName(ListVersions(writer.store()).back())));
  RETURN_IF_ERROR(writer.ReplaceFile(kHoldFile, ""));
  RETURN_IF_ERROR(writer.ReplaceFile(kCurrentFile, *resolved_name + '\n'));
  RETURN_IF_ERROR(WriteHistory(writer, history));
  return resolved_name;
}

absl::StatusOr<std::vector<std::string>> PruneVersions(const StoreWriter& writer,
                                                       size_t keep_count) {
  ASSIGN_OR_RETURN(const std::string live_name, GetLiveVersionName(writer.store()));
  const std::vector<std::string> earlier_names = ListEarlierVersions(writer.store());
  std::vector<std::string> candidates = ListVersions(writer.store());
  candidates.resize(candidates.size() - std::min(keep_count, candidates.size()));
  std::vector<std::string> pruned_names;
  for (const std::string& name : candidates) {
    if (name == live_name || (!earlier_names.empty() && name == earlier_names.front())) continue;
    const absl::StatusOr<FileDescriptor> lease =
        FileDescriptor::Open(GetLeasePath(writer.store(), name), O_RDWR);
    if (lease.ok() && !lease->Lock(LOCK_EX | LOCK_NB).ok()) continue;
    RETURN_IF_ERROR(writer.RemovePath(std::filesystem::path(kVersionsDirectory) / name));
    pruned_names.push_back(name);
  }
  return pruned_names;
}

}  // namespace bridgerec
