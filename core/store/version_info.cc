#include "core/store/version_info.h"

#include <algorithm>

#include "core/base/status.h"
#include "core/dataset/domain.h"
#include "core/model/head.h"
#include "core/model/model.h"
#include "core/store/array_file.h"
#include "core/store/model_arrays.h"
#include "core/store/store.h"
#include "core/store/version.h"
#include "core/store/version_database.h"

namespace bridgerec {
namespace {

StoredUser DescribeUser(const Model& model, uint32_t user_index) {
  const BaselineParameters* baseline = model.heads[0].baseline();
  StoredUser user{
      .neighbor_count = model.neighbors[user_index].size(),
      .is_in_neighbor_index = std::ranges::contains(model.neighbor_pool.user_indexes, user_index),
      .has_baseline_vectors = baseline != nullptr && baseline->user_factors.rows() > 0};
  for (const Event& event : model.dataset.histories[user_index]) {
    const Domain& domain = model.dataset.GetDomainOfItem(event.item_index);
    user.events.push_back(
        {domain.name, std::string(domain.GetItemId(event.item_index)),
         event.is_rated() ? std::optional(domain.scale->FromUnit(event.rating)) : std::nullopt,
         event.time, event.weight});
  }
  return user;
}

}  // namespace

absl::StatusOr<v1::Manifest> LoadManifest(const std::filesystem::path& store,
                                          const std::string& name) {
  v1::Manifest manifest;
  const auto copy_manifest = [&](const ArrayReader& reader) {
    manifest = reader.manifest();
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(ReadVersion(store, name, copy_manifest).status());
  return manifest;
}

absl::StatusOr<v1::Manifest> LoadLastGoodManifest(const std::filesystem::path& store) {
  if (const absl::StatusOr<std::string> name = GetLiveVersionName(store); name.ok()) {
    if (auto manifest = LoadManifest(store, *name); manifest.ok()) return manifest;
  }
  for (const std::string& name : ListEarlierVersions(store)) {
    if (auto manifest = LoadManifest(store, name); manifest.ok()) return manifest;
  }
  return absl::NotFoundError("neither the live version nor an earlier one loads");
}

absl::StatusOr<Dataset> LoadLiveDomains(const std::filesystem::path& store) {
  ASSIGN_OR_RETURN(const std::string name, GetLiveVersionName(store));
  Dataset dataset;
  const auto read_domains = [&](const ArrayReader& reader) -> absl::Status {
    ASSIGN_OR_RETURN(dataset, ReadDomains(reader));
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(ReadVersion(store, name, read_domains).status());
  return dataset;
}

absl::StatusOr<std::optional<StoredUser>> LoadStoredUser(const std::filesystem::path& store,
                                                         const std::string& name,
                                                         std::string_view user_id) {
  ASSIGN_OR_RETURN(const Version version, LoadVersion(store, name));
  return version.model.dataset.user_ids.Find(user_id).transform(
      [&](uint32_t user_index) { return DescribeUser(version.model, user_index); });
}

}  // namespace bridgerec
