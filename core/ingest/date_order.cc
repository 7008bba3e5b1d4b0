#include "core/ingest/date_order.h"

#include <algorithm>

#include "core/base/status.h"
#include "core/ingest/table/columns.h"
#include "core/ingest/table/remedy.h"
#include "core/ingest/table/time_parser.h"

namespace bridgerec {
namespace {

// A spreadsheet saves an unformatted date as a serial date: days since 1899. Converts the times of
// `events` from that unit if all of them would then lie between 1990 and 2063.
void ConvertSerialDates(std::span<Event> events) {
  constexpr uint32_t kUnixEpochSerialDate = 25'569;
  constexpr uint32_t kSecondsPerDay = 86'400;
  const auto is_in_range = [](const Event& event) {
    return !event.is_timed() || (event.time > 32'874 && event.time < 59'900);
  };
  if (!std::ranges::all_of(events, is_in_range)) return;
  for (Event& event : events) {
    if (event.is_timed()) event.time = (event.time - kUnixEpochSerialDate) * kSecondsPerDay;
  }
}

}  // namespace

absl::StatusOr<uint32_t> DateOrderResolver::ReadTime(const Row& row, size_t event_index) {
  const ParsedTime time = ParseTime(row[Column::kTime]);
  if (!time.day_first && !time.month_first) {
    return row.MakeError(Column::kTime, "is neither Unix time nor a date such as 2024-03-31");
  }
  if (!(can_be_day_first_ && time.day_first) && !(can_be_month_first_ && time.month_first)) {
    const absl::Status cause =
        row.MakeError(Column::kTime, "has day and month in the opposite order to earlier rows");
    return WithRemediesOf(absl::FailedPreconditionError(cause.message()), cause);
  }
  can_be_day_first_ &= time.day_first.has_value();
  can_be_month_first_ &= time.month_first.has_value();
  if (can_be_day_first_ && can_be_month_first_ && time.day_first != time.month_first) {
    if (ambiguous_times_.empty()) {
      first_ambiguity_error_ = AnnotateStatus(
          row.FormatLocation(),
          row.MakeError(Column::kTime,
                        "could have the day or the month first, and no row determines the order; "
                        "write dates as 2024-03-31"));
    }
    ambiguous_times_.emplace_back(event_index, ToEventTime(*time.month_first));
  }
  return ToEventTime(can_be_day_first_ ? *time.day_first : *time.month_first);
}

absl::Status DateOrderResolver::ResolveTimes(std::span<Event> events) const {
  if (can_be_day_first_ && can_be_month_first_) RETURN_IF_ERROR(first_ambiguity_error_);
  if (can_be_month_first_) {
    for (const auto& [event_index, time] : ambiguous_times_) events[event_index].time = time;
  }
  ConvertSerialDates(events);
  return absl::OkStatus();
}

}  // namespace bridgerec
