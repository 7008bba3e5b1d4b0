#include "core/ingest/event_type_counter.h"

#include <algorithm>
#include <cstdint>
#include <format>
#include <functional>
#include <tuple>

#include "core/base/string_util.h"
#include "core/ingest/table/cell_values.h"

namespace bridgerec {
namespace {

constexpr size_t kMaxListedTypeCount = 12;

std::string FormatEventTypeCount(const EventTypeCount& type) {
  const std::string weight = !type.weight       ? "unknown"
                             : *type.weight < 0 ? "negative feedback"
                                                : std::format("weight {}", *type.weight);
  return std::format("{} {} ({})", type.row_count, QuoteForMessage(type.name), weight);
}

}  // namespace

EventTypeCounter::Entry EventTypeCounter::CountRow(std::string_view cell) {
  const uint32_t type_index = type_names_.Add(cell);
  if (type_index == entries_.size()) {
    entries_.push_back({IsMissing(cell) ? 1 : event_types_.FindWeight(cell), IsRatingType(cell)});
  }
  ++entries_[type_index].row_count;
  return entries_[type_index];
}

bool EventTypeCounter::HasKnownType() const {
  for (uint32_t type_index = 0; type_index < entries_.size(); ++type_index) {
    if (entries_[type_index].weight && !IsMissing(type_names_[type_index])) return true;
  }
  return false;
}

std::vector<EventTypeCount> EventTypeCounter::ListFrequentTypes() const {
  // The row count, the quoted name, which breaks ties, and the index of each type.
  std::vector<std::tuple<size_t, std::string, uint32_t>> sort_keys;
  sort_keys.reserve(entries_.size());
  for (uint32_t type_index = 0; type_index < entries_.size(); ++type_index) {
    sort_keys.emplace_back(entries_[type_index].row_count, QuoteForMessage(type_names_[type_index]),
                           type_index);
  }
  std::ranges::sort(sort_keys, std::greater());
  sort_keys.resize(std::min(sort_keys.size(), kMaxListedTypeCount));
  std::vector<EventTypeCount> type_counts;
  type_counts.reserve(sort_keys.size());
  for (const auto& [row_count, quoted_name, type_index] : sort_keys) {
    type_counts.push_back(
        {std::string(type_names_[type_index]), entries_[type_index].weight, row_count});
  }
  return type_counts;
}

std::string FormatEventTypeCounts(std::span<const EventTypeCount> type_counts) {
  std::vector<std::string> entries;
  entries.reserve(type_counts.size());
  for (const EventTypeCount& type : type_counts) entries.push_back(FormatEventTypeCount(type));
  return JoinStrings(entries, ", ");
}

}  // namespace bridgerec
