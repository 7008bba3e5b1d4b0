#pragma once

#include <cstdint>
#include <format>
#include <optional>
#include <string>
#include <string_view>
#include <typeinfo>
#include <utility>

#include <absl/status/status.h>
#include <absl/status/statusor.h>

#define BRIDGEREC_PASTE_(a, b) a##b
#define BRIDGEREC_PASTE(a, b) BRIDGEREC_PASTE_(a, b)

// Returns the absl::Status `expression` from the enclosing function unless it is OK.
#define RETURN_IF_ERROR(expression) \
  RETURN_IF_ERROR_(BRIDGEREC_PASTE(error_, __COUNTER__), expression)
#define RETURN_IF_ERROR_(error, expression)                           \
  do {                                                                \
    if (absl::Status error = (expression); !error.ok()) return error; \
  } while (false)

// Declares or assigns `target` from the absl::StatusOr `expression`, or returns its error.
#define ASSIGN_OR_RETURN(target, expression)                    \
  auto BRIDGEREC_PASTE(result_, __LINE__) = (expression);       \
  RETURN_IF_ERROR(BRIDGEREC_PASTE(result_, __LINE__).status()); \
  target = *std::move(BRIDGEREC_PASTE(result_, __LINE__))

namespace bridgerec {

// Returns an InvalidArgument status whose message is std::format(format, args...).
template <typename... Args>
absl::Status InvalidArgumentError(std::format_string<Args...> format, Args&&... args) {
  return absl::InvalidArgumentError(std::format(format, std::forward<Args>(args)...));
}

// Returns the message of `status` as a std::string_view, which Abseil's own view is not. The result
// is valid as long as `status` is.
inline std::string_view GetMessage(const absl::Status& status) {
  return {status.message().data(), status.message().size()};
}

// Returns `status` with "`context`: " before its message, and with the same code and remedy.
// Returns an OK status unchanged.
absl::Status AnnotateStatus(std::string_view context, const absl::Status& status);

// Returns `status` with every remedy of `cause` attached. Use it where an error takes another code
// or message than its cause.
absl::Status WithRemediesOf(absl::Status status, const absl::Status& cause);

// The option that resolves an error. A library states the cause in the message and attaches a value
// of its own one-byte enum `Kind`; the command line turns that into advice that names a flag.
template <typename Kind>
struct Remedy {
  Kind kind;
  std::string argument;  // A value for the advice to quote, or empty.
};

namespace internal {

// Type-erased implementations of WithRemedy and GetRemedy.
absl::Status WithRemedy(absl::Status status, const char* type_name, uint8_t kind,
                        std::string_view argument);
std::optional<Remedy<uint8_t>> GetRemedy(const absl::Status& status, const char* type_name);

}  // namespace internal

// Returns `status` with the remedy `kind` and its `argument` attached, in place of any earlier
// remedy of the same enum type. Returns an OK status unchanged.
template <typename Kind>
absl::Status WithRemedy(absl::Status status, Kind kind, std::string_view argument = {}) {
  return internal::WithRemedy(std::move(status), typeid(Kind).name(), std::to_underlying(kind),
                              argument);
}

// Returns the remedy of enum type `Kind` that is attached to `status`, or nullopt if there is none.
template <typename Kind>
std::optional<Remedy<Kind>> GetRemedy(const absl::Status& status) {
  std::optional<Remedy<uint8_t>> remedy = internal::GetRemedy(status, typeid(Kind).name());
  if (!remedy) return std::nullopt;
  return Remedy<Kind>{static_cast<Kind>(remedy->kind), std::move(remedy->argument)};
}

}  // namespace bridgerec
