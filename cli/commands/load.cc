#include "client/tools/load.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <format>
#include <memory>
#include <print>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "bridgerec/v1/recommendation.pb.h"
#include "cli/commands/command.h"
#include "cli/flags/connection_flags.h"
#include "cli/flags/flags.h"
#include "cli/flags/list_flags.h"
#include "cli/flags/user_flags.h"
#include "client/client.h"
#include "core/base/status.h"
#include "core/serving/limits.h"

namespace bridgerec {
namespace {

constexpr size_t kMaxUserCount = 100'000;

// The reported latency percentiles, with their labels.
constexpr auto kPercentiles = std::to_array<std::pair<const char*, double>>(
    {{"p50", 50}, {"p90", 90}, {"p99", 99}, {"p99.9", 99.9}, {"max", 100}});

double ComputeThroughput(const LoadTestResult& result) {
  return static_cast<double>(result.latencies.size()) / result.elapsed_seconds;
}

void PrintJsonResult(const LoadTestResult& result, size_t fallback_count) {
  nlohmann::ordered_json latency_ms;
  for (const auto& [label, percentile] : kPercentiles) {
    latency_ms[label] = 1000 * result.GetLatencyPercentile(percentile);
  }
  const nlohmann::ordered_json json = {{"seconds", result.elapsed_seconds},
                                       {"answered", result.latencies.size()},
                                       {"per_second", ComputeThroughput(result)},
                                       {"fallbacks", fallback_count},
                                       {"latency_ms", latency_ms},
                                       {"errors", result.failure_counts}};
  std::println("{}", json.dump(2));
}

void PrintTextResult(const LoadTestResult& result, size_t fallback_count) {
  std::println("{} responses in {:.1f} s, {:.0f} per second; {} fell back to best sellers",
               result.latencies.size(), result.elapsed_seconds, ComputeThroughput(result),
               fallback_count);
  std::print("milliseconds:");
  for (const auto& [label, percentile] : kPercentiles) {
    std::print("  {} {:.3f}", label, 1000 * result.GetLatencyPercentile(percentile));
  }
  std::print("\n");
  for (const auto& [code_name, call_count] : result.failure_counts) {
    std::println("{}: {}", code_name, call_count);
  }
}

class LoadCommand final : public Command {
 public:
  Help GetHelp() const override {
    return {
        "load", "Load-test servers with Recommend calls",
        "bridgerec load --server 127.0.0.1:50051 --target music --users movies.csv --rate 1000"};
  }

  void DeclareFlags(Flags& flags) override {
    connection_flags_.set_default_timeout(1);
    connection_flags_.Declare(flags, "--server ADDR", "The servers, called round-robin")
        .MarkRequired();
    user_flags_.Declare(flags, "--users FILE", "A table with a user column, such as an event file");
    list_flags_.Declare(flags);
    flags.AddSwitch("--explain", explain_, "Request reasons");
    const Flags::Flag rate_flag =
        flags.AddOption("--rate N", plan_.rate, "Send this many calls per second (open loop)")
            .RequireRange(0.1, 1e7);
    flags
        .AddOption("--concurrency N", plan_.concurrency,
                   "Or keep this many calls in flight (closed loop)")
        .RequireRange(1, 10'000)
        .ExcludeFlag(rate_flag);
    flags.AddOption("--seconds N", duration_seconds_, "The duration of the test")
        .RequireRange(0.01, 3600);
    flags.AddJsonSwitch(use_json_);
  }

  absl::Status ValidateFlags() override {
    if (!user_flags_.is_single_user() && user_flags_.file_path().empty()) {
      return InvalidArgumentError("give --users FILE, --user ID or --history DOMAIN:ITEM");
    }
    if (list_flags_.item_count() > kMaxPageSize) {
      return InvalidArgumentError("--count is at most {} here, which is one page", kMaxPageSize);
    }
    return user_flags_.Validate();
  }

  absl::Status Run() override {
    ASSIGN_OR_RETURN(const ClientOptions options, connection_flags_.LoadClientOptions());
    ASSIGN_OR_RETURN(plan_.requests, SerializeRequests());
    RETURN_IF_ERROR(SendProbeRequest(options));
    plan_.duration = std::chrono::duration<double>(duration_seconds_);
    plan_.validate_response = [this](const std::string& bytes) { return CheckResponse(bytes); };
    ASSIGN_OR_RETURN(const LoadTestResult result, RunLoadTest(options, plan_));
    if (use_json_) {
      PrintJsonResult(result, fallback_count_);
    } else {
      PrintTextResult(result, fallback_count_);
    }
    if (result.CountFailures() == 0) return absl::OkStatus();
    return absl::UnavailableError(std::format("{} calls failed", result.CountFailures()));
  }

 private:
  v1::RecommendRequest BuildRequest(const std::string& user_id) const {
    auto request = user_flags_.MakeRequest<v1::RecommendRequest>(user_id);
    list_flags_.ApplyToRequest(request);
    request.set_explain(explain_);
    return request;
  }

  // Returns requests for distinct users in random order, so that caching does not inflate results.
  absl::StatusOr<std::vector<std::string>> SerializeRequests() const {
    ASSIGN_OR_RETURN(std::vector<std::string> user_ids, user_flags_.LoadUserIds());
    std::ranges::sort(user_ids);
    user_ids.erase(std::ranges::unique(user_ids).begin(), user_ids.end());
    std::ranges::shuffle(user_ids, std::mt19937_64(user_ids.size()));
    user_ids.resize(std::min(user_ids.size(), kMaxUserCount));
    std::vector<std::string> requests;
    requests.reserve(user_ids.size());
    for (const std::string& user_id : user_ids) {
      requests.push_back(BuildRequest(user_id).SerializeAsString());
    }
    return requests;
  }

  // Sends one request, because an invalid flag would fail every call alike. Overload is no error.
  absl::Status SendProbeRequest(const ClientOptions& options) const {
    v1::RecommendResponse response;
    const absl::Status status =
        Client(options).Recommend(BuildRequest(user_flags_.user_id()), response);
    const bool is_overloaded =
        absl::IsResourceExhausted(status) || absl::IsDeadlineExceeded(status);
    return is_overloaded ? absl::OkStatus() : status;
  }

  // Returns true if `bytes` are a valid response, and counts it if it is a fallback.
  bool CheckResponse(const std::string& bytes) {
    v1::RecommendResponse response;
    const bool is_valid = response.ParseFromString(bytes) && !response.model_version().empty() &&
                          response.items_size() <= list_flags_.item_count();
    fallback_count_ += is_valid && response.basis() == v1::BASIS_POPULAR ? 1 : 0;
    return is_valid;
  }

  ConnectionFlags connection_flags_;
  UserFlags user_flags_;
  ListFlags list_flags_;
  LoadTestPlan plan_;
  double duration_seconds_ = 10;
  bool explain_ = false;
  bool use_json_ = false;
  size_t fallback_count_ = 0;
};

}  // namespace

std::unique_ptr<Command> MakeLoadCommand() { return std::make_unique<LoadCommand>(); }

}  // namespace bridgerec
