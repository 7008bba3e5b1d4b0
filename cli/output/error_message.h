#pragma once

#include <string>

#include <absl/status/status.h>

namespace bridgerec {

// Returns the message of `status`, followed by advice that names the flags for any remedy that is
// attached to it (see WithRemedy). Returns an empty string if `status` is OK.
std::string FormatError(const absl::Status& status);

}  // namespace bridgerec
