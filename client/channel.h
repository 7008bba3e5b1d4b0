#pragma once

#include <memory>
#include <string>
#include <string_view>

#include <absl/status/status.h>
#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>
#include <grpcpp/support/status.h>

#include "client/client.h"

namespace bridgerec {

// Returns a channel to `address` with the TLS settings of `options`. It connects on first use, and
// shares its connection with no other channel.
std::shared_ptr<grpc::Channel> OpenChannel(const std::string& address,
                                           const ClientOptions& options);

// Returns true if `token` is printable ASCII without spaces, as the authorization header requires.
bool IsValidToken(std::string_view token);

// Adds `token` to `context` as a bearer token, unless it is empty. Requires IsValidToken(token).
void AddBearerToken(const std::string& token, grpc::ClientContext& context);

// Returns `status` with the same code. Replaces gRPC's message for a refused connection with
// advice.
absl::Status FromGrpcStatus(const grpc::Status& status);

}  // namespace bridgerec
