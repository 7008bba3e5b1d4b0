#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <absl/status/status.h>
#include <absl/status/statusor.h>

#include "core/dataset/event.h"
#include "core/ingest/table/row.h"

namespace bridgerec {

// Parses the times of one file, and infers from any unambiguous date whether its dates have the day
// or the month first. Not thread-safe.
class DateOrderResolver {
 public:
  // Returns the time of `row`, which is provisional until ResolveTimes. On success the row must
  // become the event at `event_index`, so call it after every other check of the row. Returns
  // InvalidArgument if the cell is not a time, and FailedPrecondition if its order of day and month
  // contradicts earlier rows.
  absl::StatusOr<uint32_t> ReadTime(const Row& row, size_t event_index);

  // Corrects the provisional times in `events`, and converts spreadsheet serial dates to Unix
  // seconds. Returns InvalidArgument if a date is ambiguous and no row determined the order.
  absl::Status ResolveTimes(std::span<Event> events) const;

 private:
  bool can_be_day_first_ = true;  // Whether every date so far is valid in that order.
  bool can_be_month_first_ = true;
  // The index and month-first time of each event with an ambiguous date.
  std::vector<std::pair<size_t, uint32_t>> ambiguous_times_;
  absl::Status first_ambiguity_error_;
};

}  // namespace bridgerec
