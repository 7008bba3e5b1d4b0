#pragma once

#include <span>
#include <string>

#include "core/dataset/catalog_view.h"
#include "core/ingest/ingest_report.h"

namespace bridgerec {

// Returns `report` as lines for standard error: the files, the dropped users, the domains and the
// catalog coverage. Every line ends in a newline.
std::string FormatIngestReport(const IngestReport& report);

// Returns the lines of FormatIngestReport for one catalog file.
std::string FormatCatalogFileReport(const CatalogFileReport& report);

// Returns the lines of FormatIngestReport for `coverage`, one for each domain.
std::string FormatCatalogCoverage(std::span<const CatalogCoverage> coverage);

}  // namespace bridgerec
