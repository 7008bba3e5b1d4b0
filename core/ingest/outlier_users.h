#pragma once

#include <cstddef>
#include <optional>

#include "core/base/id_dictionary.h"
#include "core/base/ragged.h"
#include "core/dataset/event.h"
#include "core/ingest/ingest_report.h"

namespace bridgerec {

// Returns the event count above which a row of `events_by_user` is likely a bot or a shared guest
// id: a twentieth of all events, clamped to between 4 and 25 times the 99th percentile, and at
// least 100. With fewer than 20 users it returns the count of all events, which no user exceeds.
size_t ComputeMaxEventsPerUser(const Ragged<Event>& events_by_user);

// Clears each row of `events_by_user` that has more than `max_events_per_user` events. The report
// takes the largest one's id from `user_ids` only if `show_user_ids`. Returns nullopt if there is
// no such row.
std::optional<OutlierUserReport> DropOutlierUsers(size_t max_events_per_user,
                                                  const IdDictionary& user_ids, bool show_user_ids,
                                                  Ragged<Event>& events_by_user);

}  // namespace bridgerec
