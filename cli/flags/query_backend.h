#pragma once

#include <memory>
#include <optional>
#include <string>

#include <absl/status/status.h>

#include "cli/flags/connection_flags.h"
#include "cli/flags/flags.h"
#include "client/client.h"
#include "core/serving/recommender.h"

namespace bridgerec {

// Sends the requests of `recommend`, `score` and `similar` to a local store or to servers, as its
// flags select. Const methods are thread-safe.
class QueryBackend {
 public:
  // Declares --store and the connection flags, and returns --server.
  Flags::Flag Declare(Flags& flags);

  // Returns InvalidArgument if neither --store nor --server is given.
  absl::Status Validate() const;

  // Loads the store's live version, or creates a client of the servers. Fails like
  // Recommender::Open or ConnectionFlags::LoadClientOptions.
  absl::Status Open();

  // Returns invoke(service), where `service` is a Recommender or a Client, which have the same
  // request methods. Requires a successful Open.
  absl::Status Call(const auto& invoke) const {
    return recommender_ != nullptr ? invoke(*recommender_) : invoke(*client_);
  }

  // Null before Open, and with --server.
  const Recommender* recommender() const { return recommender_.get(); }

 private:
  std::string store_path_;
  ConnectionFlags connection_flags_;
  std::unique_ptr<Recommender> recommender_;
  std::unique_ptr<Client> client_;
};

// Returns the predicted rating of `item`, a v1::RecommendedItem or v1::ScoredItem, if it has one.
std::optional<float> GetPredictedRating(const auto& item) {
  return item.has_rating() ? std::optional(item.rating()) : std::nullopt;
}

}  // namespace bridgerec
