#pragma once

#include <string>
#include <vector>

#include <absl/status/statusor.h>

namespace bridgerec {

// Returns the user ids, in file order and with duplicates, of the file that --users names: a table
// with a user column, or one id on each line. An empty `encoding` means UTF-8. Fails like
// ReadTable.
absl::StatusOr<std::vector<std::string>> ReadUserIds(const std::string& path,
                                                     const std::string& encoding);

}  // namespace bridgerec
