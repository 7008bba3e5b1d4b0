#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/dataset/catalog_view.h"
#include "core/dataset/domain.h"
#include "core/dataset/domain_stats.h"
#include "core/ingest/id_mismatch.h"
#include "core/ingest/table/table.h"

namespace bridgerec {

// How one catalog file was read.
struct CatalogFileReport {
  std::string path;
  size_t row_count = 0;  // Without bad rows.
  TableReport table;
};

// Why a row of an event file that parsed gave no event. Reports list the reasons in this order.
enum class DropReason : uint8_t {
  kZeroWeightType,
  kUnknownType,
  kUnselectedDomain,  // Its item is in none of DatasetOptions::domain_names.
  kMissingItem,       // It has no item and its weight is not 1, as for a page view.
  kItemWithoutDomain,
  kRatingOutOfScale,
  kMissingUser,
};

// One value of the event type column.
struct EventTypeCount {
  std::string name;
  std::optional<float> weight;  // nullopt if the type is unknown; below 0 for negative feedback.
  size_t row_count = 0;
};

// A rating, 0 or -1, that was treated as "unrated" on one scale.
struct PlaceholderRatingCount {
  float rating = 0;
  size_t row_count = 0;
};

// How one event file was read.
struct EventFileReport {
  std::string path;
  size_t row_count = 0;  // Without bad and dropped rows.
  TableReport table;     // Its column mapping has only the columns that were used.
  std::vector<EventTypeCount> frequent_types;  // In descending order of row count.
  size_t negative_row_count = 0;               // Returns, cancellations and dislikes.
  std::map<DropReason, size_t> dropped_row_counts;
  std::vector<PlaceholderRatingCount> placeholder_ratings;
};

// The users who were dropped because they have too many rows.
struct OutlierUserReport {
  size_t user_count = 0;
  size_t max_events_per_user = 0;  // The limit that they exceed.
  size_t largest_row_count = 0;
  std::optional<std::string> largest_user_id;  // Set only under DatasetOptions::show_user_ids.
};

// One domain of the loaded dataset.
struct DomainReport {
  std::string name;
  size_t item_count = 0;
  DomainStats stats;
  std::optional<RatingScale> scale;
  std::optional<IdMismatch> id_mismatch;  // Set only if under 2% of the possible users are shared.
};

// How the input files were interpreted, for the operator to verify.
struct IngestReport {
  std::vector<CatalogFileReport> catalog_files;  // In the order given.
  std::vector<EventFileReport> event_files;      // In order of domain name.
  size_t erased_user_count = 0;
  std::optional<OutlierUserReport> outlier_users;
  size_t duplicate_row_count = 0;     // Rows merged into another with the same user and item.
  std::vector<DomainReport> domains;  // By domain index.
  std::vector<CatalogCoverage> catalog_coverage;
};

}  // namespace bridgerec
