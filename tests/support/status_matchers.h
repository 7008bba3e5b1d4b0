#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include <gmock/gmock.h>

#include "core/base/status.h"

namespace bridgerec {

// Throws, which fails the test, unless `status` is OK.
inline void ThrowIfError(const absl::Status& status) {
  if (!status.ok()) throw std::runtime_error(status.ToString());
}

// Returns the value of `result`, or throws, which fails the test.
template <typename T>
T ValueOrThrow(absl::StatusOr<T> result) {
  ThrowIfError(result.status());
  return *std::move(result);
}

// Matches an absl::Status that has `code` and whose message contains `text`.
MATCHER_P2(FailsWith, code, text, "") {
  return arg.code() == code && GetMessage(arg).contains(text);
}

// Matches an InvalidArgument status whose message contains `text`.
inline auto IsInvalidArgument(const std::string& text) {
  return FailsWith(absl::StatusCode::kInvalidArgument, text);
}

// Matches an absl::Status that carries the remedy `kind`.
MATCHER_P(HasRemedy, kind, "") {
  const auto remedy = GetRemedy<kind_type>(arg);
  return remedy && remedy->kind == kind;
}

}  // namespace bridgerec
