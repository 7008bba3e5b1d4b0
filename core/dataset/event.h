#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>

#include "core/dataset/item_index.h"

namespace bridgerec {

inline constexpr float kUnrated = std::numeric_limits<float>::quiet_NaN();
inline constexpr uint32_t kUntimed = std::numeric_limits<uint32_t>::max();
// The smallest time that is Unix seconds; smaller times are period numbers.
inline constexpr uint32_t kMinUnixTime = 100'000'000;

// One user's interaction with one item, which `IndexType` identifies.
template <typename IndexType>
struct BasicEvent {
  IndexType item_index;
  float rating = kUnrated;   // From 0 to 1, whatever the domain's scale.
  uint32_t time = kUntimed;  // Unix seconds, or a period number.
  float weight = 1;          // 1 for a purchase, less for a view, 0 for negative feedback.

  bool is_rated() const { return !std::isnan(rating); }
  bool is_timed() const { return time != kUntimed; }
  bool is_positive() const { return weight > 0; }
  // True for the lowest rating on a scale of two or five, and the lowest two on a scale of ten.
  bool is_dislike() const { return rating < 0.125F; }

  // Returns a copy of this event with `index`, of either index space, as its item.
  template <typename OtherIndexType>
  BasicEvent<OtherIndexType> WithItemIndex(OtherIndexType index) const {
    return {index, rating, time, weight};
  }
};

using Event = BasicEvent<ItemIndex>;
using DomainEvent = BasicEvent<DomainItemIndex>;

// A view of one user's events, one for each item, ordered by time and then by item.
using History = std::span<const Event>;
// The part of a History that is in one domain, in that domain's index space.
using DomainHistory = std::span<const DomainEvent>;

// Returns `seconds` as an Event::time. Times only order events, so one outside the years 1970 to
// 2106 is clamped.
inline uint32_t ToEventTime(int64_t seconds) {
  return static_cast<uint32_t>(std::clamp<int64_t>(seconds, 0, kUntimed - 1));
}

// Returns `time` as an RFC 3339 time in UTC, or as an integer if it is below kMinUnixTime.
std::string FormatEventTime(int64_t time);

// Returns the last `count` events of `history`, or all if there are fewer.
inline History GetRecentEvents(History history, size_t count) {
  return history.last(std::min(history.size(), count));
}
inline DomainHistory GetRecentEvents(DomainHistory history, size_t count) {
  return history.last(std::min(history.size(), count));
}

// Returns the sum of the weights of `events`, a range of Event or DomainEvent, in purchases.
float SumWeights(const auto& events) {
  float sum = 0;
  for (const auto& event : events) sum += event.weight;
  return sum;
}

// Merges the events of each item into one, at the front of `events` and in order of item, and
// returns their count. A merged event has the latest time, the latest rating (the last given, on
// equal times) and the highest weight. Negative feedback sets the weight to 0 until a later event
// of weight 1.
size_t MergeDuplicateEvents(std::span<Event> events);

// Sorts `events` by time and then by item.
void SortHistory(std::span<Event> events);

// Turns raw `events` into a History at the front of the span, and returns its length.
inline size_t NormalizeHistory(std::span<Event> events) {
  const size_t merged_count = MergeDuplicateEvents(events);
  SortHistory(events.first(merged_count));
  return merged_count;
}

}  // namespace bridgerec
