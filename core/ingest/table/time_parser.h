#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace bridgerec {

// A time in Unix seconds under each order of day and month. 03/04/2024 has two different values,
// 13/04/2024 has only `day_first`, and an unambiguous format has the same value in both.
struct ParsedTime {
  std::optional<int64_t> day_first;
  std::optional<int64_t> month_first;
};

// Parses `cell` as a Unix time in any unit from seconds to nanoseconds, a period number, or a date
// with an optional time of day and UTC offset. Both members are nullopt if it is none of them.
ParsedTime ParseTime(std::string_view cell);

}  // namespace bridgerec
