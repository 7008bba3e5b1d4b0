#include "client/tools/load.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <format>
#include <memory>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include <grpcpp/generic/generic_stub.h>

#include "client/channel.h"
#include "core/base/status.h"

namespace bridgerec {
namespace {

using Clock = std::chrono::steady_clock;

// With a rate, a call that is scheduled while this many are in flight counts as NOT_SENT.
constexpr size_t kMaxInFlight = 20'000;

struct PendingCall {
  Clock::time_point scheduled_time;
  grpc::ClientContext context;
  std::unique_ptr<grpc::GenericClientAsyncResponseReader> reader;
  grpc::ByteBuffer response;
  grpc::Status status;
};

// Runs one load test. `options` and `plan` must outlive it. Not thread-safe.
class LoadGenerator {
 public:
  LoadGenerator(const ClientOptions& options, const LoadTestPlan& plan)
      : options_(options), plan_(plan) {
    for (const std::string& request : plan.requests) {
      const grpc::Slice bytes(request);
      requests_.emplace_back(&bytes, 1);
    }
  }

  absl::Status Connect() {
    for (const std::string& address : options_.addresses) {
      const std::shared_ptr<grpc::Channel> channel = OpenChannel(address, options_);
      if (!channel->WaitForConnected(std::chrono::system_clock::now() + std::chrono::seconds(5))) {
        return absl::UnavailableError(std::format("cannot connect to {}", address));
      }
      stubs_.emplace_back(channel);
    }
    return absl::OkStatus();
  }

  LoadTestResult Run() && {
    const Clock::time_point start_time = Clock::now();
    const auto to_time_point = [&](double elapsed_seconds) {
      return start_time + std::chrono::duration_cast<Clock::duration>(
                              std::chrono::duration<double>(elapsed_seconds));
    };
    const Clock::time_point end_time = to_time_point(plan_.duration.count());
    for (Clock::time_point now = start_time; now < end_time; now = Clock::now()) {
      if (plan_.rate == 0) {
        while (in_flight_count_ < static_cast<size_t>(plan_.concurrency)) SendRequest(now);
        ReceiveResponse(gpr_inf_future(GPR_CLOCK_MONOTONIC));
        continue;
      }
      const Clock::time_point scheduled_time =
          to_time_point(static_cast<double>(call_count_) / plan_.rate);
      if (scheduled_time <= now) SendRequest(scheduled_time);
      // gRPC's timers have millisecond resolution, so this polls between shorter sleeps.
      bool received_any = false;
      while (in_flight_count_ > 0 && ReceiveResponse(gpr_inf_past(GPR_CLOCK_MONOTONIC)))
        received_any = true;
      if (scheduled_time > now && !received_any) {
        std::this_thread::sleep_until(std::min(
            scheduled_time, in_flight_count_ > 0 ? now + std::chrono::microseconds(10) : end_time));
      }
    }
    if (const double scheduled_count = std::floor(plan_.rate * plan_.duration.count());
        scheduled_count > 1.01 * static_cast<double>(call_count_) + 1) {
      result_.failure_counts["NOT_SENT"] += static_cast<size_t>(scheduled_count) - call_count_;
    }
    while (in_flight_count_ > 0) ReceiveResponse(gpr_inf_future(GPR_CLOCK_MONOTONIC));
    result_.elapsed_seconds = std::chrono::duration<double>(Clock::now() - start_time).count();
    std::ranges::sort(result_.latencies);
    return std::move(result_);
  }

 private:
  void SendRequest(Clock::time_point scheduled_time) {
    const size_t call_index = call_count_++;
    if (in_flight_count_ == kMaxInFlight) {
      ++result_.failure_counts["NOT_SENT"];
      return;
    }
    auto call = std::make_unique<PendingCall>();
    call->scheduled_time = scheduled_time;
    call->context.set_deadline(std::chrono::system_clock::now() + options_.deadline);
    AddBearerToken(options_.token, call->context);
    call->reader = stubs_[call_index % stubs_.size()].PrepareUnaryCall(
        &call->context, plan_.method, requests_[call_index % requests_.size()], &queue_);
    call->reader->StartCall();
    // The completion queue owns the call until ReceiveResponse dequeues its tag.
    PendingCall* const tag = call.release();
    tag->reader->Finish(&tag->response, &tag->status, tag);
    ++in_flight_count_;
  }

  // Records the outcome of one call. Returns false if none completes by `deadline`.
  bool ReceiveResponse(gpr_timespec deadline) {
    void* tag = nullptr;
    bool ok = false;
    if (queue_.AsyncNext(&tag, &ok, deadline) != grpc::CompletionQueue::GOT_EVENT) return false;
    const std::unique_ptr<PendingCall> call(static_cast<PendingCall*>(tag));
    const std::chrono::duration<float> latency = Clock::now() - call->scheduled_time;
    --in_flight_count_;
    grpc::Slice bytes;
    if (!call->status.ok()) {
      ++result_.failure_counts[absl::StatusCodeToString(FromGrpcStatus(call->status).code())];
    } else if (plan_.validate_response &&
               (!call->response.DumpToSingleSlice(&bytes).ok() ||
                !plan_.validate_response({bytes.begin(), bytes.end()}))) {
      ++result_.failure_counts["BAD_REPLY"];
    } else {
      result_.latencies.push_back(latency.count());
    }
    return true;
  }

  const ClientOptions& options_;
  const LoadTestPlan& plan_;
  std::vector<grpc::ByteBuffer> requests_;
  std::vector<grpc::GenericStub> stubs_;
  grpc::CompletionQueue queue_;
  size_t call_count_ = 0;  // Includes the calls dropped at kMaxInFlight.
  size_t in_flight_count_ = 0;
  LoadTestResult result_;
};

}  // namespace

size_t LoadTestResult::CountFailures() const {
  size_t total_count = 0;
  for (const auto& [name, count] : failure_counts) total_count += count;
  return total_count;
}

double LoadTestResult::GetLatencyPercentile(double percentile) const {
  if (latencies.empty()) return 0;
  const auto rank =
      static_cast<size_t>(std::ceil(percentile / 100 * static_cast<double>(latencies.size())));
  return latencies[std::clamp<size_t>(rank, 1, latencies.size()) - 1];
}

absl::StatusOr<LoadTestResult> RunLoadTest(const ClientOptions& options, const LoadTestPlan& plan) {
  if (plan.requests.empty())
    return InvalidArgumentError("the load test has no requests; it needs at least one user");
  LoadGenerator generator(options, plan);
  RETURN_IF_ERROR(generator.Connect());
  return std::move(generator).Run();
}

}  // namespace bridgerec
