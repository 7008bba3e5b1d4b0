#include "core/store/catalog_store.h"

#include <cstdint>
#include <format>
#include <utility>

#include "bridgerec/v1/store.pb.h"
#include "core/base/file.h"
#include "core/base/hash.h"
#include "core/base/status.h"
#include "core/base/string_util.h"
#include "core/store/catalog_checks.h"
#include "core/store/remedy.h"
#include "core/store/store.h"
#include "core/store/writer.h"

namespace bridgerec {
namespace {

// Applies change.make_public and then change.make_private to `catalog`.
absl::Status ApplyPrivacyChanges(const CatalogChange& change, Catalog& catalog) {
  for (const std::string& name : change.make_public) {
    const auto is_same_name = [&](const std::string& private_name) {
      return NormalizeName(private_name) == NormalizeName(name);
    };
    if (std::erase_if(catalog.private_names, is_same_name) == 0) {
      return WithRemedy(InvalidArgumentError("cannot make {} public: it is not private", name),
                        StoreRemedy::kCorrectPublicName, name);
    }
  }
  for (const std::string& name : change.make_private) {
    if (!catalog.IsPrivate(name)) catalog.private_names.push_back(name);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<StoredCatalog> LoadCatalog(const std::filesystem::path& store) {
  const absl::StatusOr<std::string> bytes = ReadChecksummedFile(store / kCatalogFile);
  if (absl::IsNotFound(bytes.status())) return StoredCatalog();
  RETURN_IF_ERROR(bytes.status());
  v1::CatalogRecord record;
  if (!record.ParseFromString(*bytes)) return absl::DataLossError("the catalog cannot be parsed");
  StoredCatalog stored{record.version()};
  stored.catalog.private_names.assign(record.private_names().begin(), record.private_names().end());
  for (const v1::CatalogSectionRecord& rows : record.sections()) {
    CatalogSection& section = stored.catalog.sections[rows.domain()];
    for (int row = 0; row < rows.ids_size(); ++row) {
      section[rows.ids(row)] = {rows.titles(row), rows.parents(row), rows.categories(row),
                                rows.available(row)};
    }
  }
  return stored;
}

absl::StatusOr<Catalog> PreviewCatalogChange(const std::filesystem::path& store,
                                             const CatalogChange& change, const Dataset& dataset) {
  const absl::StatusOr<StoredCatalog> stored = LoadCatalog(store);
  if (!stored.ok()) {
    return WithRemedy(AnnotateStatus("the stored catalog cannot be loaded", stored.status()),
                      StoreRemedy::kRepublishCatalog);
  }
  Catalog new_catalog = stored->catalog;
  if (change.edit) RETURN_IF_ERROR(change.edit(new_catalog));
  RETURN_IF_ERROR(ApplyPrivacyChanges(change, new_catalog));
  if (!change.force && change.edit) {
    RETURN_IF_ERROR(CheckCatalogCoverage(stored->catalog, new_catalog, dataset,
                                         GetLiveVersionName(store).ok()));
  }
  RETURN_IF_ERROR(CheckPrivateNames(stored->catalog, new_catalog, dataset));
  return new_catalog;
}

absl::StatusOr<StoredCatalog> PublishCatalog(const StoreWriter& writer, const CatalogChange& change,
                                             const Dataset& dataset) {
  ASSIGN_OR_RETURN(Catalog catalog, PreviewCatalogChange(writer.store(), change, dataset));
  ASSIGN_OR_RETURN(std::string version, WriteCatalog(writer, catalog));
  return StoredCatalog{std::move(version), std::move(catalog)};
}

absl::StatusOr<std::string> WriteCatalog(const StoreWriter& writer, const Catalog& catalog) {
  v1::CatalogRecord record;
  for (const std::string& name : catalog.private_names) record.add_private_names(name);
  for (const auto& [domain_name, section] : catalog.sections) {
    v1::CatalogSectionRecord& rows = *record.add_sections();
    rows.set_domain(domain_name);
    for (uint32_t row = 0; const CatalogItem& item : section.items) {
      rows.add_ids()->assign(section.ids[row++]);
      rows.add_titles(item.title);
      rows.add_parents(item.parent);
      rows.add_categories(item.categories);
      rows.add_available(item.available);
    }
  }
  std::string bytes;
  if (!record.SerializeToString(&bytes))
    return InvalidArgumentError("the catalog exceeds the limit of 2 GiB");
  // Concatenated protobuf messages parse as one, so the version can be appended after hashing.
  v1::CatalogRecord version_record;
  version_record.set_version(std::format("{:016x}", StableHash(bytes)));
  bytes += version_record.SerializeAsString();
  RETURN_IF_ERROR(writer.ReplaceFile(kCatalogFile, PrependChecksum(bytes)));
  return version_record.version();
}

}  // namespace bridgerec
