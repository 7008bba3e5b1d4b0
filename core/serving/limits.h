#pragma once

#include <string_view>

#include <absl/status/status.h>

#include "core/base/id_dictionary.h"
#include "core/base/status.h"

namespace bridgerec {

// The limits of a request, as recommendation.proto states them.
inline constexpr int kDefaultPageSize = 10;
inline constexpr int kMaxPageSize = 1000;
inline constexpr int kMaxHistoryEvents = 10'000;
inline constexpr int kMaxItemIds = 10'000;
inline constexpr int kMaxCategories = 1000;
inline constexpr int kMaxBatchRequests = 1000;
inline constexpr int kMaxBatchItems = 100'000;

// Returns InvalidArgument, naming `field_name`, if `id` is longer than kMaxIdBytes.
inline absl::Status CheckId(std::string_view field_name, std::string_view id) {
  if (id.size() <= kMaxIdBytes) return absl::OkStatus();
  return InvalidArgumentError("{} has an id of {} bytes; the limit is {}", field_name, id.size(),
                              kMaxIdBytes);
}

}  // namespace bridgerec
