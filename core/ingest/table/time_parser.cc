#include "core/ingest/table/time_parser.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <format>
#include <string>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/time/civil_time.h>
#include <re2/re2.h>

#include "core/ingest/table/cell_values.h"

namespace bridgerec {
namespace {

// Returns the 1-based number of the English month that begins with `prefix`, or 0 if there is none.
int ParseMonthName(const std::string& prefix) {
  static constexpr std::array kMonths = {"january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december"};
  const auto* match = std::ranges::find_if(
      kMonths, [&](const char* month) { return absl::StartsWithIgnoreCase(month, prefix); });
  return match == kMonths.end() ? 0 : static_cast<int>(match - kMonths.begin()) + 1;
}

// Returns 0 if `digits` is empty.
int ParseDigits(re2::StringPiece digits) {
  int number = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

// Returns the seconds from midnight UTC to the time of day in `text`, which follows a date. Returns
// 0 if `text` is empty, and nullopt if it is invalid.
std::optional<int64_t> ParseTimeOfDay(re2::StringPiece text) {
  if (text.empty()) return 0;
  static const RE2 pattern(R"((?i)(?:T|,? +)(\d\d?):([0-5]\d)(?::([0-6]\d)(?:[.,]\d+)?)? *([AP]M)?)"
                           R"( *(?:Z|UTC|GMT)?(?:([+-])(\d\d):?(\d\d)?)?)");
  re2::StringPiece hours, minutes, seconds, meridiem, sign, zone_hours, zone_minutes;
  if (!RE2::FullMatch(text, pattern, &hours, &minutes, &seconds, &meridiem, &sign, &zone_hours,
                      &zone_minutes)) {
    return std::nullopt;
  }
  int hour = ParseDigits(hours);
  if (hour > (meridiem.empty() ? 23 : 12)) return std::nullopt;
  if (!meridiem.empty()) hour = hour % 12 + (meridiem[0] == 'p' || meridiem[0] == 'P' ? 12 : 0);
  const int offset_minutes =
      (sign == "-" ? -1 : 1) * (ParseDigits(zone_hours) * 60 + ParseDigits(zone_minutes));
  return (hour * 60 + ParseDigits(minutes) - offset_minutes) * 60 + ParseDigits(seconds);
}

// Returns nullopt if the date does not exist or `time_of_day` is invalid.
std::optional<int64_t> ToUnixSeconds(int year, int month, int day, re2::StringPiece time_of_day) {
  if (year < 100) year += year < 69 ? 2000 : 1900;  // The POSIX rule.
  const absl::CivilSecond midnight(year, month, day);
  const std::optional<int64_t> seconds = ParseTimeOfDay(time_of_day);
  if (!seconds || midnight.month() != month || midnight.day() != day) return std::nullopt;
  return midnight - absl::CivilSecond(1970) + *seconds;
}

ParsedTime MakeUnambiguousTime(std::optional<int64_t> seconds) { return {seconds, seconds}; }

// Parses a date without separators, such as 20240331 or 20240331T1330Z.
std::optional<int64_t> ParseCompactDate(std::string_view cell) {
  if (!(cell.starts_with("19") || cell.starts_with("20")) || cell.size() < 8 ||
      !absl::ascii_isdigit(cell[4])) {
    return std::nullopt;
  }
  static const RE2 pattern(R"(((?:19|20)\d\d)(\d\d)(\d\d)(?:T?(\d\d)(\d\d)(\d\d)?(Z|[+-].*)?)?)");
  int year = 0;
  int month = 0;
  int day = 0;
  std::string hours, minutes, seconds, zone;
  if (!RE2::FullMatch({cell.data(), cell.size()}, pattern, &year, &month, &day, &hours, &minutes,
                      &seconds, &zone)) {
    return std::nullopt;
  }
  const std::string time_of_day =
      hours.empty() ? "" : std::format("T{}:{}:{:0>2}{}", hours, minutes, seconds, zone);
  return ToUnixSeconds(year, month, day, time_of_day);
}

ParsedTime ParseDate(std::string_view cell) {
  static const RE2 year_first(R"((\d{4})[-/.](\d\d?)[-/.](\d\d?))");
  static const RE2 year_last(R"((\d\d?)([-/.])(\d\d?)[-/.](\d{4}|\d\d))");
  static const RE2 day_then_month_name(
      R"((?:[A-Za-z]+, )?(\d\d?)(?:st|nd|rd|th)?[-. ]+([A-Za-z]{3,})[-., ]+(\d{4}|\d\d))");
  static const RE2 month_name_then_day(
      R"((?:[A-Za-z]+, )?([A-Za-z]{3,})[. ]+(\d\d?)(?:st|nd|rd|th)?,? +(\d{4}))");
  re2::StringPiece remainder(cell.data(), cell.size());
  int year = 0;
  int month = 0;
  int day = 0;
  if (RE2::Consume(&remainder, year_first, &year, &month, &day)) {
    return MakeUnambiguousTime(ToUnixSeconds(year, month, day, remainder));
  }
  if (std::string separator; RE2::Consume(&remainder, year_last, &day, &separator, &month, &year)) {
    const std::optional<int64_t> day_first = ToUnixSeconds(year, month, day, remainder);
    // Dates with dots are always written with the day first.
    if (separator == ".") return MakeUnambiguousTime(day_first);
    return {day_first, ToUnixSeconds(year, day, month, remainder)};
  }
  if (std::string month_name;
      RE2::Consume(&remainder, day_then_month_name, &day, &month_name, &year) ||
      RE2::Consume(&remainder, month_name_then_day, &month_name, &day, &year)) {
    return MakeUnambiguousTime(ToUnixSeconds(year, ParseMonthName(month_name), day, remainder));
  }
  return {};
}

}  // namespace

ParsedTime ParseTime(std::string_view cell) {
  // A compact date takes precedence over a number: as seconds 20240331 would be in 1970, and as
  // milliseconds 20240331133000 in 2611.
  if (const std::optional<int64_t> seconds = ParseCompactDate(cell)) {
    return MakeUnambiguousTime(seconds);
  }
  std::optional<double> number = ParseNumber(cell);
  if (!number) return ParseDate(cell);
  if (std::abs(*number) > 1e19) return {};
  // 1e11 seconds is the year 5138 and 1e11 milliseconds is 1973, so the magnitude gives the unit.
  while (std::abs(*number) >= 1e11) *number /= 1000;
  return MakeUnambiguousTime(static_cast<int64_t>(std::floor(*number)));
}

}  // namespace bridgerec
