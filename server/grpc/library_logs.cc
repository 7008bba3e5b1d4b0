#include "server/grpc/library_logs.h"

#include <atomic>
#include <cstdint>
#include <string>

#include <absl/time/clock.h>
#include <absl/time/time.h>
#include <google/protobuf/stubs/logging.h>
#include <grpc/support/log.h>

#include "server/log.h"

namespace bridgerec {
namespace {

void LogWithRateLimit(const char* library_name, const char* message) {
  static std::atomic<int64_t> last_logged_second;
  const int64_t current_second = absl::ToUnixSeconds(absl::Now());
  if (last_logged_second.exchange(current_second) != current_second)
    LogEvent("warning", library_name, {{"message", message}});
}

}  // namespace

void RedirectLibraryLogs() {
  gpr_set_log_function([](gpr_log_func_args* entry) { LogWithRateLimit("grpc", entry->message); });
  google::protobuf::SetLogHandler(
      [](google::protobuf::LogLevel /*level*/, const char* /*file*/, int /*line*/,
         const std::string& message) { LogWithRateLimit("protobuf", message.c_str()); });
}

}  // namespace bridgerec
