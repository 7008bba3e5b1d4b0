#pragma once

#include <span>

#include <absl/status/statusor.h>

#include "core/dataset/catalog.h"
#include "core/ingest/domain_file.h"
#include "core/ingest/ingest_report.h"
#include "core/ingest/table/table.h"

namespace bridgerec {

// Adds the rows of `file` to `catalog`. An existing item keeps each field that the file leaves
// empty. Several rows for one item are merged: it has all their categories, and is available if any
// row says so. Fails like ReadTable, and with InvalidArgument if no row has an item; `catalog` is
// then unchanged.
absl::StatusOr<CatalogFileReport> ReadCatalogFile(const DomainFile& file,
                                                  const TableOptions& options, Catalog& catalog);

// Merges the rows of `file` as ReadCatalogFile does, but each into the existing section of
// `catalog` that applies to its item. Fails like ReadTable, and with InvalidArgument if no section
// applies or, with CatalogRemedy::kNameDomain, if several could. `catalog` may then be partly
// updated.
absl::StatusOr<CatalogFileReport> UpdateCatalog(const DomainFile& file, const TableOptions& options,
                                                Catalog& catalog);

// Copies the sections of `replacement`, which was read from `files`, over those of `catalog`. If
// one of `files` covers all domains, the other sections of `catalog` are removed.
void ReplaceSections(const Catalog& replacement, std::span<const DomainFile> files,
                     Catalog& catalog);

}  // namespace bridgerec
