#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include <absl/status/status.h>

#include "bridgerec/v1/admin.pb.h"
#include "bridgerec/v1/recommendation.pb.h"

namespace bridgerec {

struct ClientOptions {
  // HOST:PORT, or any gRPC target, for each replica. Calls are distributed round-robin over them,
  // and over the addresses of a name that resolves to several.
  std::vector<std::string> addresses;

  // The timeout of a whole call, including its retries.
  std::chrono::milliseconds deadline{1000};
  // A call that is rejected with RESOURCE_EXHAUSTED, or fails in transit, is retried on the next
  // replica with exponential backoff. 1 disables retries.
  int max_attempts = 5;

  bool tls = false;
  std::string root_certificates;  // PEM; empty means the system's trust store.
  std::string certificate;        // PEM, for a server that requires a client certificate.
  std::string key;                // PEM; the private key of `certificate`.
  std::string server_name;  // The name in the server's certificate, if it is not the address's.

  std::string token;  // Sent as a bearer token, unless empty.
};

// Calls bridgerec servers, and connects on first use. Thread-safe: create one and share it.
//
// Each call blocks until it has filled `response` or failed, and keeps no reference to its
// arguments. An error has the status code of the server or, after retries, of the last attempt. A
// call returns InvalidArgument, without being sent, if ClientOptions::addresses is empty or the
// token is not printable ASCII without spaces. The .proto files document the fields.
class Client {
 public:
  // Keeps `options`. It does not wait for a connection, so it never fails or blocks.
  explicit Client(ClientOptions options);
  ~Client();

  // Fetches one page of the top-ranked items for the user of `request`.
  absl::Status Recommend(const v1::RecommendRequest& request,
                         v1::RecommendResponse& response) const;

  // Fetches the score of each of the item_ids of `request`, in request order.
  absl::Status Score(const v1::ScoreRequest& request, v1::ScoreResponse& response) const;

  // Fetches a result for each entry of `request`. An entry's error is in its result, and does not
  // fail the call.
  absl::Status BatchRecommend(const v1::BatchRecommendRequest& request,
                              v1::BatchRecommendResponse& response) const;

  // Fetches one page of the items most similar to the item of `request`.
  absl::Status SimilarItems(const v1::SimilarItemsRequest& request,
                            v1::SimilarItemsResponse& response) const;

  // Fetches the description of the model that one replica serves.
  absl::Status GetModel(v1::GetModelResponse& response) const;

  // Makes one replica reload its store, and fetches the description of the model it then serves.
  absl::Status ReloadModel(v1::ReloadModelResponse& response) const;

  // Replaces the bearer token with `token`, for calls that start after this returns.
  void SetToken(std::string token);

 private:
  class Replicas;
  std::unique_ptr<Replicas> replicas_;
};

}  // namespace bridgerec
