#pragma once

#include <absl/status/status.h>

#include "client/client.h"

namespace bridgerec {

// Sends one gRPC health check to the first of options.addresses, which must not be empty. Returns
// OK if it reports SERVING, Unavailable if it reports anything else, or the error of the call.
absl::Status CheckHealth(const ClientOptions& options);

}  // namespace bridgerec
