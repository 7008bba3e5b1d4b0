#include "core/store/version.h"

#include "core/base/status.h"
#include "core/store/array_file.h"
#include "core/store/model_arrays.h"
#include "core/store/store.h"
#include "core/store/version_database.h"

namespace bridgerec {

absl::StatusOr<Version> LoadVersion(const std::filesystem::path& store, const std::string& name) {
  Version version;
  const auto read_model = [&](const ArrayReader& reader) -> absl::Status {
    version.manifest = reader.manifest();
    ASSIGN_OR_RETURN(version.model, ReadModel(reader));
    return absl::OkStatus();
  };
  ASSIGN_OR_RETURN(version.lease, ReadVersion(store, name, read_model));
  return version;
}

absl::StatusOr<Version> LoadLiveVersion(const std::filesystem::path& store) {
  ASSIGN_OR_RETURN(const std::string name, GetLiveVersionName(store));
  return LoadVersion(store, name);
}

absl::StatusOr<Version> LoadEarlierVersion(const std::filesystem::path& store) {
  for (const std::string& name : ListEarlierVersions(store)) {
    if (absl::StatusOr<Version> version = LoadVersion(store, name); version.ok()) return version;
  }
  return absl::NotFoundError("no earlier version loads");
}

}  // namespace bridgerec
