#pragma once

#include <chrono>
#include <memory>

#include "core/base/status.h"
#include "server/address.h"

namespace bridgerec {

class AdminHandler;
class CertificateProvider;
class RequestHandler;

// The gRPC transport: RecommendationService, AdminService, health checking and reflection on one
// port. This header includes no gRPC header, because those are slow to compile. Thread-safe.
class GrpcServer {
 public:
  struct Options {
    Address address;
    // Null disables TLS. Otherwise its Refresh must have succeeded, and it must outlive the server.
    const CertificateProvider* certificate_provider = nullptr;
    std::chrono::milliseconds max_connection_age{0};  // 0 means no limit.
    bool is_ready = false;                            // The initial argument of SetReady.
  };

  // Returns a listening server, or Unavailable if options.address cannot be bound.
  // `request_handler` and `admin_handler` must outlive the server.
  static absl::StatusOr<std::unique_ptr<GrpcServer>> Start(const Options& options,
                                                           RequestHandler& request_handler,
                                                           const AdminHandler& admin_handler);

  // Waits for the calls in flight, without a timeout unless Shutdown has been called.
  ~GrpcServer();

  // Sets the health of the server and of RecommendationService to SERVING if `is_ready`, and
  // otherwise to NOT_SERVING. The health of the service "liveness" does not depend on it.
  void SetReady(bool is_ready);

  // Sets the health of every service to NOT_SERVING, permanently. Calls are still served.
  void BeginDrain();

  // Stops accepting calls, waits up to `timeout` for those in flight, and cancels the rest.
  void Shutdown(std::chrono::milliseconds timeout);

  // The port that was bound.
  int port() const;

 private:
  struct Impl;

  explicit GrpcServer(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

}  // namespace bridgerec
