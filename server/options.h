#pragma once

#include <chrono>
#include <string>

#include "server/address.h"
#include "server/auth/tls_files.h"

namespace bridgerec {

// The configuration of a Server.
struct ServerOptions {
  std::string store_path;
  std::string pinned_version;  // If set, this version is served in place of the live one.
  Address address;             // For gRPC.
  Address metrics_address;     // For Prometheus; must be IPv4.

  TlsFiles tls;
  std::string token_file;        // Bearer tokens for RecommendationService, or empty.
  std::string admin_token_file;  // Bearer tokens for every service, or empty.

  int thread_count = 1;  // Of each of the two executors, for small and for large requests.
  std::chrono::milliseconds max_queue_delay{};      // Past this, small requests are rejected.
  std::chrono::milliseconds poll_interval{};        // For the store and the credential files.
  std::chrono::milliseconds max_connection_age{0};  // 0 means no limit.
  std::chrono::milliseconds drain_delay{0};  // From reporting NOT_SERVING to closing the port.
};

}  // namespace bridgerec
