#include "core/dataset/event.h"

#include <algorithm>

#include <absl/time/time.h>

namespace bridgerec {
namespace {

uint64_t PackSortKey(uint32_t high, uint32_t low) { return uint64_t{high} << 32 | low; }

// Merges `run`, the events on one item in order of time.
Event MergeItemEvents(std::span<const Event> run) {
  Event merged = run.front();
  uint32_t negative_feedback_time = merged.time;
  for (const Event& event : run.subspan(1)) {
    merged.time = event.time;
    if (event.is_rated()) merged.rating = event.rating;
    if (!event.is_positive()) {
      merged.weight = 0;
      negative_feedback_time = event.time;
    } else if (merged.is_positive() || (event.weight >= 1 && event.time > negative_feedback_time)) {
      merged.weight = std::max(merged.weight, event.weight);
    }
  }
  if (merged.is_dislike()) merged.weight = 0;
  return merged;
}

}  // namespace

size_t MergeDuplicateEvents(std::span<Event> events) {
  std::ranges::stable_sort(
      events, {}, [](const Event& e) { return PackSortKey(e.item_index.value(), e.time); });
  size_t merged_count = 0;
  for (size_t first = 0, last = 0; first < events.size(); first = last) {
    while (last < events.size() && events[last].item_index == events[first].item_index) ++last;
    events[merged_count++] = MergeItemEvents(events.subspan(first, last - first));
  }
  return merged_count;
}

std::string FormatEventTime(int64_t time) {
  if (time < kMinUnixTime) return std::to_string(time);
  return absl::FormatTime("%Y-%m-%dT%H:%M:%SZ", absl::FromUnixSeconds(time), absl::UTCTimeZone());
}

void SortHistory(std::span<Event> events) {
  std::ranges::sort(events, {},
                    [](const Event& e) { return PackSortKey(e.time, e.item_index.value()); });
}

}  // namespace bridgerec
