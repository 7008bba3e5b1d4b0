#include "client/client.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <random>
#include <string>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>

#include <absl/strings/str_cat.h>

#include "bridgerec/v1/admin.grpc.pb.h"
#include "bridgerec/v1/recommendation.grpc.pb.h"
#include "client/channel.h"

namespace bridgerec {
namespace {

using Clock = std::chrono::system_clock;
using Stub = v1::RecommendationService::Stub;
using AdminStub = v1::AdminService::Stub;

struct Replica {
  std::string address;
  std::shared_ptr<grpc::Channel> channel;
  std::tuple<Stub, AdminStub> stubs{channel, channel};
};

// Returns true if another replica may succeed. Cancelled, Unknown and Internal never come from a
// server, but from a proxy whose backend terminated during the call.
bool IsRetryable(const absl::Status& status) {
  return absl::IsUnavailable(status) || absl::IsResourceExhausted(status) ||
         absl::IsDeadlineExceeded(status) || absl::IsCancelled(status) || absl::IsUnknown(status) ||
         absl::IsInternal(status);
}

// Returns 5 ms * 3^(failure_count - 1), capped at 500 ms, with 25% jitter to desynchronize callers.
Clock::duration ComputeBackoff(int failure_count) {
  thread_local std::minstd_rand random_engine(std::random_device{}());
  const double milliseconds = std::min(5 * std::pow(3.0, failure_count - 1), 500.0);
  return std::chrono::microseconds(static_cast<int64_t>(
      std::uniform_real_distribution(750.0, 1250.0)(random_engine) * milliseconds));
}

}  // namespace

// The connections to the replicas, with load balancing and retries. Thread-safe.
class Client::Replicas {
 public:
  explicit Replicas(ClientOptions options) : options_(std::move(options)) {
    replicas_.reserve(options_.addresses.size());
    for (const std::string& address : options_.addresses)
      replicas_.push_back({address, OpenChannel(address, options_)});
  }

  // Calls `method` on successive replicas until its status is not retryable, or max_attempts or the
  // deadline is reached.
  template <typename Service, typename Request, typename Response>
  absl::Status Call(grpc::Status (Service::*method)(grpc::ClientContext*, const Request&,
                                                    Response*),
                    const Request& request, Response& response) {
    const std::string token = GetToken();
    if (replicas_.empty()) return absl::InvalidArgumentError("ClientOptions::addresses is empty");
    if (!IsValidToken(token))
      return absl::InvalidArgumentError("the token must be printable ASCII without spaces");
    const Clock::time_point deadline = Clock::now() + options_.deadline;
    size_t rotation_index = next_rotation_index_++;
    for (int attempt = 1;; ++attempt, ++rotation_index) {
      Replica& replica = SelectReplica(rotation_index);
      grpc::ClientContext context;
      context.set_deadline(deadline);
      AddBearerToken(token, context);
      absl::Status status =
          FromGrpcStatus((std::get<Service>(replica.stubs).*method)(&context, request, &response));
      if (!IsRetryable(status)) return status;
      const Clock::time_point retry_time = Clock::now() + ComputeBackoff(attempt);
      if (attempt >= options_.max_attempts || retry_time >= deadline) {
        return {status.code(),
                absl::StrCat("no response from ", replica.address, ": ", status.message())};
      }
      std::this_thread::sleep_until(retry_time);
    }
  }

  void SetToken(std::string token) {
    const std::lock_guard lock(mutex_);
    options_.token = std::move(token);
  }

 private:
  std::string GetToken() {
    const std::lock_guard lock(mutex_);
    return options_.token;
  }

  // Selects round-robin among the connected replicas, or among all if none is connected.
  Replica& SelectReplica(size_t rotation_index) {
    if (replicas_.size() == 1) return replicas_[0];
    std::vector<Replica*> connected;
    for (Replica& replica : replicas_) {
      if (replica.channel->GetState(true) == GRPC_CHANNEL_READY) connected.push_back(&replica);
    }
    return connected.empty() ? replicas_[rotation_index % replicas_.size()]
                             : *connected[rotation_index % connected.size()];
  }

  ClientOptions options_;
  std::mutex mutex_;  // Guards options_.token.
  std::vector<Replica> replicas_;
  std::atomic<size_t> next_rotation_index_ = std::random_device()();
};

Client::Client(ClientOptions options) : replicas_(std::make_unique<Replicas>(std::move(options))) {}

Client::~Client() = default;

absl::Status Client::Recommend(const v1::RecommendRequest& request,
                               v1::RecommendResponse& response) const {
  return replicas_->Call(&Stub::Recommend, request, response);
}

absl::Status Client::Score(const v1::ScoreRequest& request, v1::ScoreResponse& response) const {
  return replicas_->Call(&Stub::Score, request, response);
}

absl::Status Client::BatchRecommend(const v1::BatchRecommendRequest& request,
                                    v1::BatchRecommendResponse& response) const {
  return replicas_->Call(&Stub::BatchRecommend, request, response);
}

absl::Status Client::SimilarItems(const v1::SimilarItemsRequest& request,
                                  v1::SimilarItemsResponse& response) const {
  return replicas_->Call(&Stub::SimilarItems, request, response);
}

absl::Status Client::GetModel(v1::GetModelResponse& response) const {
  return replicas_->Call(&AdminStub::GetModel, v1::GetModelRequest(), response);
}

absl::Status Client::ReloadModel(v1::ReloadModelResponse& response) const {
  return replicas_->Call(&AdminStub::ReloadModel, v1::ReloadModelRequest(), response);
}

void Client::SetToken(std::string token) { replicas_->SetToken(std::move(token)); }

}  // namespace bridgerec
