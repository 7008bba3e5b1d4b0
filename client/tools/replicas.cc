#include "client/tools/replicas.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <format>
#include <future>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include <absl/strings/strip.h>
#include <netdb.h>
#include <sys/socket.h>

#include "core/base/status.h"
#include "core/base/string_util.h"

namespace bridgerec {
namespace {

using Clock = std::chrono::steady_clock;

// Returns a copy of `options` for each numeric address that `target`, a HOST:PORT, resolves to.
absl::StatusOr<std::vector<ClientOptions>> ResolveReplicas(const std::string& target,
                                                           ClientOptions options) {
  const std::string host_and_port(absl::StripPrefix(target, "dns:///"));
  const size_t colon_index = host_and_port.rfind(':');
  if (colon_index == std::string::npos)
    return InvalidArgumentError("{}: the address must be HOST:PORT", host_and_port);
  std::string host = host_and_port.substr(0, colon_index);
  const std::string port = host_and_port.substr(colon_index + 1);
  std::erase_if(host, [](char c) { return c == '[' || c == ']'; });
  if (options.server_name.empty()) options.server_name = host;
  // A server that listens on localhost binds only the IPv4 loopback address.
  const addrinfo hints{.ai_family = host == "localhost" ? AF_INET : AF_UNSPEC,
                       .ai_socktype = SOCK_STREAM};
  addrinfo* entries = nullptr;
  if (const int error = getaddrinfo(host.c_str(), nullptr, &hints, &entries); error != 0) {
    return absl::UnavailableError(std::format("{}: {}", host_and_port, gai_strerror(error)));
  }
  std::vector<ClientOptions> replicas;
  for (const addrinfo* entry = entries; entry != nullptr; entry = entry->ai_next) {
    std::array<char, NI_MAXHOST> numeric_host{};
    getnameinfo(entry->ai_addr, entry->ai_addrlen, numeric_host.data(), numeric_host.size(),
                nullptr, 0, NI_NUMERICHOST);
    options.addresses = {entry->ai_family == AF_INET6
                             ? std::format("[{}]:{}", numeric_host.data(), port)
                             : std::format("{}:{}", numeric_host.data(), port)};
    replicas.push_back(options);
  }
  freeaddrinfo(entries);
  return replicas;
}

// Reloads the one replica of `options` until it serves `version`. Returns an empty string if it
// does by the deadline, and otherwise its address and the reason.
std::string WaitForReplica(ClientOptions options, const std::string& version) {
  const Clock::time_point deadline = Clock::now() + options.deadline;
  options.max_attempts = 1;
  std::string reason;
  do {
    options.deadline = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
    v1::ReloadModelResponse response;
    const absl::Status status = Client(options).ReloadModel(response);
    const v1::ModelInfo& model = response.model();
    if (status.ok() && model.version() == version) return "";
    if (reason.empty() || !absl::IsDeadlineExceeded(status)) {
      reason = status.ok() ? std::format("it {} {}", model.pinned() ? "is pinned to" : "serves",
                                         model.version())
                           : std::string(status.message());
    }
    if (model.pinned() || absl::IsUnauthenticated(status) || absl::IsPermissionDenied(status))
      break;
    // The replica's copy of the store may still be synchronizing.
    std::this_thread::sleep_until(std::min(deadline, Clock::now() + std::chrono::seconds(1)));
  } while (Clock::now() < deadline);
  return std::format("{}: {}", options.addresses[0], reason);
}

}  // namespace

absl::StatusOr<std::vector<std::string>> WaitForReplicas(const ClientOptions& options,
                                                         const std::string& version) {
  std::vector<std::string> addresses;
  std::vector<std::future<std::string>> futures;
  for (const std::string& target : options.addresses) {
    ASSIGN_OR_RETURN(const std::vector<ClientOptions> replicas, ResolveReplicas(target, options));
    for (const ClientOptions& replica : replicas) {
      if (std::ranges::contains(addresses, replica.addresses[0])) continue;
      addresses.push_back(replica.addresses[0]);
      futures.push_back(std::async(std::launch::async, WaitForReplica, replica, version));
    }
  }
  std::vector<std::string> reasons;
  for (std::future<std::string>& future : futures) {
    if (std::string reason = future.get(); !reason.empty()) reasons.push_back(std::move(reason));
  }
  if (reasons.empty()) return addresses;
  return absl::UnavailableError(std::format("{} of {} replicas do not serve {}:\n  {}",
                                            reasons.size(), addresses.size(), version,
                                            JoinStrings(reasons, "\n  ")));
}

}  // namespace bridgerec
