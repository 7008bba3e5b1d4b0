#include "core/base/status.h"

#include <absl/strings/cord.h>

namespace bridgerec {

absl::Status AnnotateStatus(std::string_view context, const absl::Status& status) {
  if (status.ok()) return status;
  return WithRemediesOf({status.code(), std::format("{}: {}", context, GetMessage(status))},
                        status);
}

absl::Status WithRemediesOf(absl::Status status, const absl::Status& cause) {
  cause.ForEachPayload(
      [&](absl::string_view key, const absl::Cord& payload) { status.SetPayload(key, payload); });
  return status;
}

namespace internal {

// The payload is one byte for the enumerator, followed by the argument.
absl::Status WithRemedy(absl::Status status, const char* type_name, uint8_t kind,
                        std::string_view argument) {
  status.SetPayload(type_name,
                    absl::Cord(std::string(1, static_cast<char>(kind)).append(argument)));
  return status;
}

std::optional<Remedy<uint8_t>> GetRemedy(const absl::Status& status, const char* type_name) {
  const auto payload = status.GetPayload(type_name);
  if (!payload) return std::nullopt;
  const std::string bytes(*payload);
  return Remedy<uint8_t>{static_cast<uint8_t>(bytes[0]), bytes.substr(1)};
}

}  // namespace internal
}  // namespace bridgerec
