#pragma once

#include <string>
#include <vector>

#include <absl/status/statusor.h>

namespace bridgerec {

// Returns the bearer tokens in the file at `path`, one for each line that is not blank and does not
// begin with #. Returns InvalidArgument for a token that is not printable ASCII without spaces, and
// the errno status if the file cannot be read.
absl::StatusOr<std::vector<std::string>> ReadTokens(const std::string& path);

}  // namespace bridgerec
