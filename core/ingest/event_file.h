#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <absl/status/statusor.h>

#include "core/base/id_dictionary.h"
#include "core/dataset/event.h"
#include "core/dataset/event_types.h"
#include "core/dataset/item_index.h"
#include "core/ingest/ingest_report.h"
#include "core/ingest/table/table.h"

namespace bridgerec {

struct EventOptions {
  TableOptions table;
  EventTypes event_types = EventTypes::GetDefaults();
  // Whether the domain or category column gives the domain of each row. LoadDataset sets it.
  bool read_domain_column = false;
  // Whether a row with an order id has a hash of that id as its Event::time.
  bool use_order_as_time = false;
};

// The events of one file, in file order. As read, the file is a dataset of its own: each ItemIndex
// is an index in `item_ids`, and ratings are on the file's scale. AssignItemsToDomains and
// NormalizeRatings convert both in place.
struct EventFile {
  // Calls should_keep(event), which may modify it, for each event. Removes those for which it
  // returns false, and counts them in `report` under `reason`.
  template <typename Predicate>
  void FilterEvents(DropReason reason, const Predicate& should_keep) {
    size_t kept_count = 0;
    for (size_t event_index = 0; event_index < events.size(); ++event_index) {
      if (!should_keep(events[event_index])) continue;
      user_indexes[kept_count] = user_indexes[event_index];
      events[kept_count++] = events[event_index];
    }
    if (kept_count < events.size()) report.dropped_row_counts[reason] += events.size() - kept_count;
    user_indexes.resize(kept_count);
    events.resize(kept_count);
    report.row_count = kept_count;
  }

  IdDictionary user_ids;
  IdDictionary item_ids;
  std::vector<Event> events;
  std::vector<uint32_t> user_indexes;  // For each event, its index in `user_ids`.

  IdDictionary domain_cells;  // The distinct values of the domain or category column.
  // Each distinct pair of an item and an index in `domain_cells` that occurs in one row.
  std::vector<std::pair<ItemIndex, uint32_t>> item_domain_cells;

  std::map<float, std::string> first_location_by_rating;  // "PATH:LINE". Empty without ratings.
  EventFileReport report;
};

// Reads the event table at `path`. Fails like ReadTable, and with InvalidArgument if the order of
// day and month is ambiguous, if most rows have an unknown type (IngestRemedy::kSetEventWeights),
// or if no row gives an event.
absl::StatusOr<EventFile> ReadEventFile(const std::string& path, const EventOptions& options = {});

}  // namespace bridgerec
