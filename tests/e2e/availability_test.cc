#include <atomic>
#include <chrono>
#include <csignal>
#include <format>
#include <list>
#include <stop_token>
#include <string>
#include <thread>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "client/client.h"
#include "client/tools/load.h"
#include "tests/e2e/trained_store.h"
#include "tests/support/process/program.h"
#include "tests/support/requests.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;

constexpr const char* kSuccessfulCallsSeries =
    R"(bridgerec_requests_total{code="OK",method="Recommend",target="music"})";

// Returns a plan of batches that each take the server tens of milliseconds.
LoadTestPlan MakeLargeBatchPlan(int concurrency) {
  v1::BatchRecommendRequest batch;
  for (int i = 0; i < 1000; ++i) *batch.add_requests() = MakeRequest("customer-1");
  return {.method = "/bridgerec.v1.RecommendationService/BatchRecommend",
          .requests = {batch.SerializeAsString()},
          .duration = std::chrono::milliseconds(500),
          .concurrency = concurrency};
}

bool WaitForTraffic(const ServerProcess& replica) {
  return WaitUntil([&] { return replica.GetMetric(kSuccessfulCallsSeries) > 10; });
}

class AvailabilityTest : public TrainedStoreTest {
 protected:
  // Starts threads that call `client` until the result is destroyed. Every call must succeed.
  std::list<std::jthread> StartCallers(const Client& client) {
    std::list<std::jthread> callers;
    for (int i = 0; i < 3; ++i) {
      callers.emplace_back([&](const std::stop_token& stop_token) {
        for (v1::RecommendResponse response; !stop_token.stop_requested(); ++call_count_) {
          EXPECT_EQ(client.Recommend(MakeRequest("customer-1"), response), absl::OkStatus());
        }
      });
    }
    return callers;
  }

  // Kills and restarts one of `replicas`, and then does a rolling restart, while `client` calls.
  void RestartReplicasUnderLoad(std::list<ServerProcess>& replicas, const Client& client) {
    const std::list<std::jthread> callers = StartCallers(client);
    for (const ServerProcess& replica : replicas) ASSERT_TRUE(WaitForTraffic(replica));
    for (const int signal_number : {SIGKILL, SIGTERM, SIGTERM, SIGTERM}) {
      const std::string address = replicas.front().address();
      replicas.front().SendSignal(signal_number);
      EXPECT_EQ(replicas.front().Wait().exit_code, signal_number == SIGKILL ? -SIGKILL : 0);
      replicas.pop_front();
      ASSERT_TRUE(WaitForTraffic(replicas.emplace_back(store_path_, Arguments(), address)));
    }
  }

  std::list<ServerProcess> StartThreeReplicas() const {
    std::list<ServerProcess> replicas;
    for (int i = 0; i < 3; ++i) replicas.emplace_back(store_path_);
    return replicas;
  }

  std::atomic<int> call_count_ = 0;
};

TEST_F(AvailabilityTest, ShedsLargeCallsUnderOverloadAndServesSmallOnes) {
  const ServerProcess server(store_path_, {"--threads=1", "--max-queue-delay=0.001"});
  const ClientOptions options = MakeLongTimeoutOptions(server.address());
  const Client client(options);
  const std::list<std::jthread> callers = StartCallers(client);
  LoadTestPlan overload_plan = MakeLargeBatchPlan(1);
  overload_plan.rate = 400;
  const LoadTestResult result = ValueOrThrow(RunLoadTest(options, overload_plan));
  EXPECT_THAT(result.failure_counts, ElementsAre(Key("RESOURCE_EXHAUSTED")));
  EXPECT_FALSE(result.latencies.empty());
  EXPECT_EQ(ValueOrThrow(RunLoadTest(options, MakeLargeBatchPlan(1))).CountFailures(), 0);
  EXPECT_GT(call_count_, 0);
}

TEST_F(AvailabilityTest, SkipsCallsWithExpiredDeadline) {
  const ServerProcess server(store_path_, {"--threads=1"});
  ValueOrThrow(
      RunLoadTest({.addresses = {server.address()}, .deadline = std::chrono::milliseconds(50)},
                  MakeLargeBatchPlan(40)));
  const std::string expired_calls_series =
      R"(bridgerec_requests_total{code="DEADLINE_EXCEEDED",method="BatchRecommend",target=""})";
  EXPECT_TRUE(WaitUntil([&] { return server.GetMetric(expired_calls_series) > 0; }));
}

TEST_F(AvailabilityTest, ReportsNotServingButServesDuringDrainDelay) {
  const ServerProcess server(store_path_, {"--drain-delay=600"});
  server.SendSignal(SIGTERM);
  EXPECT_TRUE(WaitUntil([&] {
    const ProcessResult result = Program({"health", "--server", server.address()}).Wait();
    return result.standard_error.ends_with("is not serving\n");
  }));
  const Client client(MakeLongTimeoutOptions(server.address()));
  EXPECT_EQ(RecommendOrThrow(client, MakeRequest("customer-1")).items_size(), 10);
}

TEST_F(AvailabilityTest, ClientToleratesReplicaRestarts) {
  std::list<ServerProcess> replicas = StartThreeReplicas();
  ClientOptions options{.deadline = std::chrono::seconds(30)};
  for (const ServerProcess& replica : replicas) options.addresses.push_back(replica.address());
  RestartReplicasUnderLoad(replicas, Client(options));
}

TEST_F(AvailabilityTest, ClientToleratesReplicaRestartsBehindHaproxy) {
  std::list<ServerProcess> replicas = StartThreeReplicas();
  // The port of a server that has stopped is free.
  const std::string proxy_address = ServerProcess(store_path_).address();
  std::string config = std::format(
      "defaults\n mode http\n timeout connect 1s\n timeout client 60s\n timeout server 60s\n "
      "option redispatch 1\n"
      "listen replicas\n bind {} proto h2\n balance roundrobin\n",
      proxy_address);
  for (int replica_index = 0; const ServerProcess& replica : replicas) {
    config += std::format(" server r{} {} proto h2 check inter 100ms fall 1 rise 1\n",
                          replica_index++, replica.address());
  }
  const Program haproxy({"-db", "-f", temp_directory_.WriteFile("haproxy.cfg", config)}, {},
                        "/usr/sbin/haproxy");
  ASSERT_TRUE(WaitUntil([&] {
    return Program({"health", "--server", proxy_address}).Wait().exit_code == 0;
  })) << haproxy.ReadStandardError();
  RestartReplicasUnderLoad(
      replicas, Client({.addresses = {proxy_address}, .deadline = std::chrono::seconds(30)}));
}

TEST_F(AvailabilityTest, LoadCommandReportsResponsesAndErrorsByCode) {
  ServerProcess server(store_path_);
  const Arguments load_command =
      Arguments{"load", "--server", server.address(), "--users", temp_directory_ / "movies.csv"} +
      Arguments{"--seconds=0.5", "--timeout=60", "--json"};
  const auto report = nlohmann::json::parse(
      RunProgram(load_command + Arguments{"--target=music", "--concurrency=4"}));
  EXPECT_EQ(server.GetMetric(kSuccessfulCallsSeries), report["answered"].get<int>() + 1);
  EXPECT_GT(report["latency_ms"]["p50"], 0);
  EXPECT_THAT(RunForStandardError(1, load_command + Arguments{"--target=pets"}),
              HasSubstr("is not a target"));

  Program interrupted_load({"load", "--server", server.address(), "--target=music",
                            "--history=movies:none", "--rate=100", "--seconds=3"});
  const std::string fallback_series =
      R"(bridgerec_answers_total{basis="popular",method="Recommend",target="music"})";
  ASSERT_TRUE(WaitUntil([&] { return server.GetMetric(fallback_series) > 5; }));
  server.SendSignal(SIGKILL);
  const ProcessResult result = interrupted_load.Wait();
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.standard_output, HasSubstr("UNAVAILABLE: "));
}

}  // namespace
}  // namespace bridgerec
