#pragma once

#include <string>
#include <string_view>

#include <absl/status/status.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/status.h>

namespace bridgerec {

// Returns the authorization metadata of `context`, or an empty string if there is none. The result
// is valid until the call is finished.
inline std::string_view GetAuthorizationMetadata(const grpc::ServerContextBase& context) {
  const auto entry = context.client_metadata().find("authorization");
  if (entry == context.client_metadata().end()) return {};
  return {entry->second.data(), entry->second.size()};
}

// Returns a gRPC status with the code and the message of `status`.
inline grpc::Status ToGrpcStatus(const absl::Status& status) {
  return {static_cast<grpc::StatusCode>(status.code()), std::string(status.message())};
}

}  // namespace bridgerec
