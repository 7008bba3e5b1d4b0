#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/string_util.h"
#include "core/dataset/domain.h"
#include "core/dataset/reindex.h"
#include "core/ingest/domain_file.h"
#include "core/ingest/event_file.h"
#include "core/ingest/table/columns.h"
#include "core/ingest/table/table.h"

namespace bridgerec {

// The files of a dataset, and how to read them. Each map is by domain name, and its entry with an
// empty name applies to the domains that have none.
struct DatasetOptions {
  std::vector<DomainFile> event_files;  // One for each domain, or one that covers all domains.
  std::vector<DomainFile> catalog_files;
  // The domains to keep from a file that covers all domains. Empty keeps every one.
  std::vector<std::string> domain_names;

  EventOptions event_options;
  NameMap<ColumnChoices> column_choices;  // For event files.
  TableOptions catalog_options;
  NameMap<RatingScale> rating_scales;  // A scale that is not given is inferred.

  size_t max_events_per_user = 0;  // Users with more are dropped. 0: ComputeMaxEventsPerUser.
  std::function<bool(std::string_view user_id)> is_user_erased;  // Optional. True drops the user.
  DuplicatePolicy duplicate_policy = DuplicatePolicy::kMerge;
  bool show_user_ids = false;  // Whether the IngestReport may hold user ids.
};

}  // namespace bridgerec
