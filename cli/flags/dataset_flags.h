#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <absl/status/status.h>

#include "cli/flags/catalog_flags.h"
#include "cli/flags/flags.h"
#include "core/ingest/dataset_options.h"
#include "core/pipeline/domain_selection.h"

namespace bridgerec {

// The flags that name the event and catalog files, how to read them, and the target and source
// domains. Const methods are thread-safe.
class DatasetFlags {
 public:
  // Declares the flags, and returns --target.
  Flags::Flag Declare(Flags& flags);

  // Parses the flags into dataset_options() and domain_selection(), without reading a file. Returns
  // InvalidArgument if a value is malformed or contradicts another. Call it once.
  absl::Status Validate();

  const DatasetOptions& dataset_options() const { return options_; }
  const DomainSelection& domain_selection() const { return selection_; }

  // Returns true if --target is `all` or is not given.
  bool SelectsAllTargets() const {
    return selection_.all_targets || selection_.target_names.empty();
  }

 private:
  absl::Status ParseEventFiles();
  void NormalizeSelection(const std::vector<std::string>& declared_names);
  absl::Status CheckNamesAreDeclared(const std::vector<std::string>& declared_names) const;
  absl::Status ParseDomains();
  absl::Status ParseColumns();
  absl::Status ParseRatingScales();
  absl::Status ParseEventWeights();

  std::vector<std::string> domain_values_;
  std::string events_path_;
  std::vector<std::string> columns_values_;
  std::vector<std::string> rating_scale_values_;
  std::vector<std::string> event_weight_values_;
  uint64_t max_events_per_user_ = 0;
  CatalogFlags catalog_flags_;
  DomainSelection selection_;
  DatasetOptions options_;
};

}  // namespace bridgerec
