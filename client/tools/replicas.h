#pragma once

#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "client/client.h"

namespace bridgerec {

// Resolves each of options.addresses, makes every replica reload, and blocks until each serves
// `version`, for at most options.deadline. Returns the replicas' numeric addresses. Returns
// InvalidArgument if an address is not HOST:PORT, and Unavailable if one cannot be resolved or if
// any replica does not serve `version`, with the reason for each.
absl::StatusOr<std::vector<std::string>> WaitForReplicas(const ClientOptions& options,
                                                         const std::string& version);

}  // namespace bridgerec
