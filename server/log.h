#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace bridgerec {

// Writes one line to standard error: a JSON object with the time, `level`, `event` and `fields`.
// No field may contain data that a client sent. Thread-safe.
void LogEvent(std::string_view level, std::string_view event,
              std::initializer_list<std::pair<const char*, std::string>> fields = {});

}  // namespace bridgerec
