#pragma once

#include <memory>
#include <string>

#include "core/base/status.h"
#include "server/options.h"

namespace bridgerec {

// Serves RecommendationService, AdminService, health checking and reflection over gRPC, and
// Prometheus metrics over HTTP. It polls its store, and is not ready until it has loaded a model.
// Thread-safe.
class Server {
 public:
  // Makes one attempt to load a model, and returns a listening server whether or not that attempt
  // succeeded. Returns Unavailable if an address in `options` cannot be bound, and the error of a
  // token, certificate or key file that cannot be used.
  static absl::StatusOr<std::unique_ptr<Server>> Start(ServerOptions options);

  // Reports NOT_SERVING, continues to serve for options().drain_delay, and then waits up to ten
  // seconds for the calls in flight.
  ~Server();

  // Returns the options that Start was given, with the ports that were bound.
  const ServerOptions& options() const;

  // Returns the name of the model version being served, or an empty string if there is none.
  std::string GetModelVersion() const;

 private:
  class Impl;

  explicit Server(ServerOptions options);

  std::unique_ptr<Impl> impl_;
};

}  // namespace bridgerec
