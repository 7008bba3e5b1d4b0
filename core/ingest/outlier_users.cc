#include "core/ingest/outlier_users.h"

#include <algorithm>
#include <iterator>
#include <vector>

namespace bridgerec {

size_t ComputeMaxEventsPerUser(const Ragged<Event>& events_by_user) {
  std::vector<size_t> event_counts;
  for (size_t user_index = 0; user_index < events_by_user.size(); ++user_index) {
    if (!events_by_user[user_index].empty())
      event_counts.push_back(events_by_user[user_index].size());
  }
  const size_t total_event_count = events_by_user.values.size();
  // Fewer users do not give a reliable percentile.
  if (event_counts.size() < 20) return total_event_count;
  const auto percentile_99 =
      event_counts.end() - 1 - std::max<ptrdiff_t>(std::ssize(event_counts) / 100, 3);
  std::ranges::nth_element(event_counts, percentile_99);
  return std::max<size_t>(
      std::clamp(total_event_count / 20, 4 * *percentile_99, 25 * *percentile_99), 100);
}

std::optional<OutlierUserReport> DropOutlierUsers(size_t max_events_per_user,
                                                  const IdDictionary& user_ids, bool show_user_ids,
                                                  Ragged<Event>& events_by_user) {
  OutlierUserReport report{.max_events_per_user = max_events_per_user};
  size_t largest_user_index = 0;
  for (size_t user_index = 0; user_index < events_by_user.size(); ++user_index) {
    const size_t event_count = events_by_user[user_index].size();
    if (event_count <= max_events_per_user) continue;
    ++report.user_count;
    if (event_count >= report.largest_row_count) {
      report.largest_row_count = event_count;
      largest_user_index = user_index;
    }
  }
  if (report.user_count == 0) return std::nullopt;
  ClearRowsIf(events_by_user,
              [&](size_t, size_t event_count) { return event_count > max_events_per_user; });
  if (show_user_ids) report.largest_user_id.emplace(user_ids[largest_user_index]);
  return report;
}

}  // namespace bridgerec
