#include "client/channel.h"

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>

#include <absl/strings/ascii.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>
#include <grpcpp/support/channel_arguments.h>

namespace bridgerec {

std::shared_ptr<grpc::Channel> OpenChannel(const std::string& address,
                                           const ClientOptions& options) {
  grpc::ChannelArguments arguments;
  // The limits on a request bound the response size, but above gRPC's default of 4 MiB.
  arguments.SetMaxReceiveMessageSize(-1);
  arguments.SetLoadBalancingPolicyName("round_robin");
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  // By default gRPC waits up to two minutes to reconnect to a restarted replica, and 30 seconds to
  // resolve new ones.
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000);
  arguments.SetInt(GRPC_ARG_DNS_MIN_TIME_BETWEEN_RESOLUTIONS_MS, 1000);
  // Without keepalive pings, a hung or unreachable replica would stay in the rotation.
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 5000);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  // An idle client reads a ping's acknowledgment only when gRPC polls, every five seconds.
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 7000);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  // http_proxy is meant for internet traffic, but would also receive loopback calls and their
  // tokens.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  // Client retries across replicas itself, and gRPC's retry layer adds overhead to every call.
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  if (!options.tls)
    return grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
  if (!options.server_name.empty()) arguments.SetSslTargetNameOverride(options.server_name);
  return grpc::CreateCustomChannel(
      address, grpc::SslCredentials({options.root_certificates, options.key, options.certificate}),
      arguments);
}

bool IsValidToken(std::string_view token) {
  return std::ranges::all_of(token, absl::ascii_isgraph);
}

void AddBearerToken(const std::string& token, grpc::ClientContext& context) {
  if (!token.empty()) context.AddMetadata("authorization", "Bearer " + token);
}

absl::Status FromGrpcStatus(const grpc::Status& status) {
  const bool is_connection_refused = status.error_code() == grpc::UNAVAILABLE &&
                                     status.error_message().ends_with("Connection refused");
  return {static_cast<absl::StatusCode>(status.error_code()),
          is_connection_refused ? "connection refused; is `bridgerec serve` listening there?"
                                : status.error_message()};
}

}  // namespace bridgerec
