#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/id_dictionary.h"
#include "core/dataset/event_types.h"
#include "core/ingest/ingest_report.h"

namespace bridgerec {

// Resolves and counts the distinct values of a column of event types. Not thread-safe.
class EventTypeCounter {
 public:
  struct Entry {
    std::optional<float> weight;  // nullopt for an unknown type, and 1 for a missing value.
    bool is_rating_type = false;
    size_t row_count = 0;
  };

  // Keeps a reference to `event_types`, which must outlive this object.
  explicit EventTypeCounter(const EventTypes& event_types) : event_types_(event_types) {}

  // Counts a row whose type is `cell`, and returns the entry of that type.
  Entry CountRow(std::string_view cell);

  // Returns true if some row had a known type. A missing value is not one.
  bool HasKnownType() const;

  // Returns the 12 most frequent types, in descending order of row count.
  std::vector<EventTypeCount> ListFrequentTypes() const;

 private:
  const EventTypes& event_types_;
  IdDictionary type_names_;
  std::vector<Entry> entries_;  // By index in type_names_.
};

// Returns `type_counts` as an error message lists them: 9 "view" (weight 0.1), 2 "ping" (unknown).
std::string FormatEventTypeCounts(std::span<const EventTypeCount> type_counts);

}  // namespace bridgerec
