#include "core/store/store.h"

#include <algorithm>
#include <format>
#include <sstream>
#include <string_view>
#include <system_error>

#include <absl/strings/ascii.h>
#include <re2/re2.h>

#include "core/base/file.h"
#include "core/base/status.h"

namespace bridgerec {
namespace {

namespace fs = std::filesystem;

bool IsVersionName(const std::string& name) {
  static const RE2 pattern(R"(\d{8}T\d{6}Z-[0-9a-f]{8}(-e[0-9a-f]{8})?)");
  return RE2::FullMatch(name, pattern);
}

}  // namespace

std::string GetBaseVersionName(const std::string& name) {
  return name.substr(0, std::string_view("20240331T000000Z-01234567").size());
}

std::vector<std::string> ListVersions(const fs::path& store) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(store / kVersionsDirectory, error), end; !error && entry != end;
       entry.increment(error)) {
    if (IsVersionName(entry->path().filename())) names.push_back(entry->path().filename());
  }
  std::ranges::sort(names);
  return names;
}

absl::StatusOr<std::string> ResolveVersion(const fs::path& store, const std::string& name) {
  std::vector<std::string> names = ListVersions(store);
  std::erase_if(names, [&](const std::string& candidate) {
    return GetBaseVersionName(candidate) != GetBaseVersionName(name);
  });
  if (!names.empty()) return names.back();
  return absl::NotFoundError(std::format("{} has no version {}; `bridgerec models list` shows them",
                                         store.string(), name));
}

absl::StatusOr<std::string> GetLiveVersionName(const fs::path& store) {
  absl::StatusOr<std::string> name = ReadFile(store / kCurrentFile);
  if (absl::IsNotFound(name.status())) {
    std::error_code error;
    const char* cause = fs::exists(store, error) ? "holds no model" : "does not exist";
    return absl::NotFoundError(
        std::format("{} {}; `bridgerec train` publishes a model", store.string(), cause));
  }
  RETURN_IF_ERROR(name.status());
  absl::StripAsciiWhitespace(&*name);
  if (IsVersionName(*name)) return name;
  return absl::DataLossError(
      std::format("{} does not contain a version name; `bridgerec models activate` sets it",
                  (store / kCurrentFile).string()));
}

std::vector<std::string> ListEarlierVersions(const fs::path& store) {
  const std::string live_name = GetBaseVersionName(GetLiveVersionName(store).value_or(""));
  std::vector<std::string> names;
  std::istringstream history(ReadFile(store / kHistoryFile).value_or(""));
  for (std::string line; std::getline(history, line) && line != live_name;) {
    if (const auto name = ResolveVersion(store, line); name.ok())
      names.insert(names.begin(), *name);
  }
  return names;
}

bool IsHeld(const fs::path& store) { return !GetFileSignature(store / kHoldFile).empty(); }

fs::path GetLeasePath(const fs::path& store, const std::string& name) {
  return store / kVersionsDirectory / name / "CURRENT";  // Every RocksDB database has this file.
}

}  // namespace bridgerec
