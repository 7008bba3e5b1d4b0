#pragma once

#include <string>

#include <absl/status/status.h>
#include <gmock/gmock.h>

namespace bridgerec {

// Matches an InvalidArgument status for which FormatError, which appends the advice, contains
// `text`. The message of the status itself must name no flag.
::testing::Matcher<const absl::Status&> IsInvalidArgumentWithAdvice(const std::string& text);

}  // namespace bridgerec
