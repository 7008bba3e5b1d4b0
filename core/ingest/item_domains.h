#pragma once

#include <span>
#include <string>

#include <absl/status/status.h>

#include "core/base/string_util.h"
#include "core/dataset/dataset.h"
#include "core/dataset/variant_index.h"
#include "core/ingest/event_file.h"

namespace bridgerec {

// Merges the variants in `file` into their products, and appends the domains of those products to
// `dataset`. The events of `file` get the item indexes of `dataset`; those in no domain are
// dropped.
//
// Every product is in `file_domain_name` unless that is empty. Then the domains come from the
// file's domain column, or else `catalog_sections`, or else the file's category column, and are
// restricted to `selected_domain_names` if there are any. Returns InvalidArgument if none of these
// sources gives a domain, if a selected domain does not exist, or if there are more than
// kMaxDomains.
absl::Status AssignItemsToDomains(const std::string& file_domain_name,
                                  std::span<const std::string> selected_domain_names,
                                  const NameMap<VariantIndex>& catalog_sections, EventFile& file,
                                  Dataset& dataset);

}  // namespace bridgerec
