#include "server/log.h"

#include <cstdio>

#include <absl/time/clock.h>
#include <absl/time/time.h>
#include <nlohmann/json.hpp>

namespace bridgerec {

void LogEvent(std::string_view level, std::string_view event,
              std::initializer_list<std::pair<const char*, std::string>> fields) {
  nlohmann::ordered_json record = {
      {"time", absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", absl::Now(), absl::UTCTimeZone())},
      {"level", level},
      {"event", event}};
  for (const auto& [name, value] : fields) record[name] = value;
  const std::string line =
      record.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
  // Unlike std::print, fputs does not throw if the write fails.
  std::fputs(line.c_str(), stderr);
}

}  // namespace bridgerec
