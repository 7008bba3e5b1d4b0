#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <absl/status/status.h>
#include <absl/status/statusor.h>

#include "core/dataset/catalog.h"

namespace bridgerec {

struct Dataset;
class StoreWriter;

// The catalog of a store.
struct StoredCatalog {
  std::string version;  // A hash of the contents, or empty if the store has no catalog.
  Catalog catalog;
};

// Returns the catalog of `store`, which is empty if there is none. Returns DataLoss if it is
// corrupt, and the errno status if it cannot be read. Thread-safe.
absl::StatusOr<StoredCatalog> LoadCatalog(const std::filesystem::path& store);

// A change to a stored catalog. Its parts apply in the order edit, make_public, make_private.
struct CatalogChange {
  std::function<absl::Status(Catalog&)> edit;  // Changes the rows; may be null.
  std::vector<std::string> make_private;       // Domain and category names.
  std::vector<std::string> make_public;
  bool force = false;  // Skips CheckCatalogCoverage.

  bool empty() const { return !edit && make_private.empty() && make_public.empty(); }
};

// Returns the catalog of `store` with `change` applied, and writes nothing. `dataset` supplies the
// domains and their items. Fails like LoadCatalog, change.edit and the checks of catalog_checks.h,
// and with InvalidArgument if a name in change.make_public is not private. An error may carry a
// StoreRemedy or a CatalogRemedy.
absl::StatusOr<Catalog> PreviewCatalogChange(const std::filesystem::path& store,
                                             const CatalogChange& change, const Dataset& dataset);

// Writes the result of PreviewCatalogChange to the store of `writer`, and returns it. Fails like
// PreviewCatalogChange and WriteCatalog.
absl::StatusOr<StoredCatalog> PublishCatalog(const StoreWriter& writer, const CatalogChange& change,
                                             const Dataset& dataset);

// Replaces the catalog in the store of `writer` with `catalog`, unchecked, and returns its version.
// Returns InvalidArgument if it exceeds 2 GiB, and fails like StoreWriter::Replace.
absl::StatusOr<std::string> WriteCatalog(const StoreWriter& writer, const Catalog& catalog);

}  // namespace bridgerec
