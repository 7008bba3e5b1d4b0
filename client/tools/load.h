#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "client/client.h"

namespace bridgerec {

struct LoadTestPlan {
  std::string method = "/bridgerec.v1.RecommendationService/Recommend";
  std::vector<std::string> requests;  // Serialized; sent round-robin.
  std::chrono::duration<double> duration{10};
  // Calls per second, regardless of the responses (open loop). 0 sends the next call when one
  // completes (closed loop).
  double rate = 0;
  int concurrency = 16;  // The number of calls in flight when `rate` is 0.
  // If set, returns true if a serialized response is valid. A call with an invalid one has failed.
  std::function<bool(const std::string&)> validate_response;
};

struct LoadTestResult {
  double elapsed_seconds = 0;
  std::vector<float> latencies;  // Of the successful calls, in seconds, ascending.
  // By status code name, or "NOT_SENT" for a call that the generator could not send on schedule, or
  // "BAD_REPLY" for an invalid response.
  std::map<std::string, size_t> failure_counts;

  // Returns the sum of failure_counts.
  size_t CountFailures() const;

  // Returns the nearest-rank latency at `percentile`, from 0 to 100, or 0 if no call succeeded.
  double GetLatencyPercentile(double percentile) const;
};

// Runs `plan` against options.addresses, round-robin, on the calling thread and without retries.
// With a rate, latency is measured from the scheduled send time, so that it includes the backlog of
// a stalled server. Returns InvalidArgument if plan.requests is empty, and Unavailable if an
// address accepts no connection within five seconds. Failed calls are counted in the result.
absl::StatusOr<LoadTestResult> RunLoadTest(const ClientOptions& options, const LoadTestPlan& plan);

}  // namespace bridgerec
