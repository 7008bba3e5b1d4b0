#pragma once

#include <absl/status/statusor.h>

#include "core/base/thread_pool.h"
#include "core/dataset/catalog.h"
#include "core/dataset/dataset.h"
#include "core/ingest/dataset_options.h"
#include "core/ingest/ingest_report.h"

namespace bridgerec {

struct LoadResult {
  Dataset dataset;  // With its domains in order of name.
  Catalog catalog;
  IngestReport report;
};

// Reads the catalog files of `options`, then its event files in parallel on `thread_pool`, and
// builds the dataset. Returns InvalidArgument if a file cannot be read or interpreted; the error
// may carry an IngestRemedy, EncodingRemedy, ColumnRemedy or CatalogRemedy.
absl::StatusOr<LoadResult> LoadDataset(DatasetOptions options, const ThreadPool& thread_pool);

}  // namespace bridgerec
