// Benchmarks a `bridgerec serve` process over loopback. `calls` measures the CPU time of each kind
// of call; `start` measures startup and a few reloads; `load` measures latency against request
// rate, many reloads, and overload.

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <format>
#include <future>
#include <map>
#include <optional>
#include <print>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <sched.h>

#include "client/client.h"
#include "client/tools/load.h"
#include "core/base/atomic_file_writer.h"
#include "core/serving/recommender.h"
#include "core/store/activation.h"
#include "core/store/publish.h"
#include "core/store/store.h"
#include "core/store/version.h"
#include "core/store/writer.h"
#include "tests/bench/latency_plot.h"
#include "tests/bench/workloads.h"
#include "tests/support/files.h"
#include "tests/support/process/program.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using Seconds = std::chrono::duration<double>;

// Restricts the calling thread, and the processes that it starts, to the core `core_index`.
void PinToCore(int core_index) {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  CPU_SET(core_index, &cores);
  if (sched_setaffinity(0, sizeof cores, &cores) != 0)
    ThrowIfError(absl::ErrnoToStatus(errno, "the benchmark requires cores 0 and 1"));
}

double ComputeThroughput(const LoadTestResult& result) {
  return static_cast<double>(result.latencies.size()) / result.elapsed_seconds;
}

// A server on core 0, with a load generator on core 1.
class BenchmarkServer {
 public:
  explicit BenchmarkServer(const std::string& store_path, const Arguments& flags = {},
                           ClientOptions client_options = {})
      : client_options_(std::move(client_options)) {
    PinToCore(0);
    process_.emplace(store_path, flags);
    PinToCore(1);
    client_options_.addresses = {process_->address()};
    client_options_.deadline = std::chrono::seconds(10);
  }

  // Runs `plan` for `seconds`, at `rate` calls per second or, if that is 0, in a closed loop.
  LoadTestResult RunLoad(LoadTestPlan plan, double seconds, double rate = 0) const {
    plan.duration = Seconds(seconds);
    plan.rate = rate;
    plan.concurrency = 32;
    return ValueOrThrow(RunLoadTest(client_options_, plan));
  }

  // Behaves like RunLoad, but throws if any call fails.
  LoadTestResult RunLoadOrThrow(const LoadTestPlan& plan, double seconds, double rate = 0) const {
    LoadTestResult result = RunLoad(plan, seconds, rate);
    if (result.CountFailures() > 0) {
      throw std::runtime_error(std::format("{} calls failed, some with {}", result.CountFailures(),
                                           result.failure_counts.begin()->first));
    }
    return result;
  }

  // Returns the server's CPU time per call of `plan`.
  double MeasureCpuMicroseconds(const LoadTestPlan& plan) const {
    const double initial_cpu_seconds = GetCpuSeconds();
    const size_t call_count = RunLoadOrThrow(plan, 0.7).latencies.size();
    return 1e6 * (GetCpuSeconds() - initial_cpu_seconds) / static_cast<double>(call_count);
  }

  double GetCpuSeconds() const { return process_->GetMetric("process_cpu_seconds_total"); }

  double GetResidentMegabytes() const {
    return process_->GetMetric("process_resident_memory_bytes") / 1e6;
  }

  double GetPeakMegabytes() const {
    const std::string status = ReadFileOrEmpty(std::format("/proc/{}/status", process_->pid()));
    return std::stod(status.substr(status.find("VmHWM:") + 6)) * 1024 / 1e6;
  }

  const ClientOptions& client_options() const { return client_options_; }

 private:
  std::optional<ServerProcess> process_;
  ClientOptions client_options_;
};

// Prints the CPU time per call of each workload. Each is the median of three rounds over all
// workloads, so that drift affects them equally.
void BenchmarkCalls(const std::string& store_path, const std::vector<Workload>& workloads) {
  const BenchmarkServer server(store_path);
  const TempDirectory temp_directory;
  RunShell(
      std::format("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj "
                  "/CN=localhost -keyout {0}key -out {0}cert",
                  temp_directory / ""));
  const BenchmarkServer tls_server(
      store_path,
      {"--tls-cert", temp_directory / "cert", "--tls-key", temp_directory / "key", "--token-file",
       temp_directory.WriteFile("tokens", "secret")},
      {.tls = true,
       .root_certificates = ReadFileOrEmpty(temp_directory / "cert"),
       .server_name = "localhost",
       .token = "secret"});
  const std::string tls_name = "TLS and a token";
  const Workload& recommend = workloads[kRecommendWorkloadIndex];
  std::map<std::string, std::vector<double>> samples_by_name;
  for (int round = 0; round < 3; ++round) {
    for (const Workload& workload : workloads)
      samples_by_name[workload.name].push_back(server.MeasureCpuMicroseconds(workload.plan));
    samples_by_name[tls_name].push_back(tls_server.MeasureCpuMicroseconds(recommend.plan));
  }
  for (auto& [name, samples] : samples_by_name) std::ranges::sort(samples);
  const auto print_median = [&](const std::string& name, const std::string& reference_name) {
    const double median = samples_by_name[name][1];
    std::println("{:26}{:7.0f} us of CPU {:6.1f}x {}", name, median,
                 median / samples_by_name[reference_name][1], reference_name);
  };
  for (const Workload& workload : workloads) print_median(workload.name, workload.reference_name);
  print_median(tls_name, recommend.name);
}

// Prints the latency of `plan` at several rates, plots it to `plot_path`, and returns the capacity
// in calls per second. `empty_call_plan` shows how much of the tail latency is the machine's.
double BenchmarkLatency(const BenchmarkServer& server, const LoadTestPlan& plan,
                        const LoadTestPlan& empty_call_plan, const std::string& plot_path) {
  const double capacity = ComputeThroughput(server.RunLoadOrThrow(plan, 2));
  std::println("capacity: {:.0f} calls per second", capacity);
  std::vector<LatencyPoint> points;
  for (const double load_fraction : {0.1, 0.3, 0.5, 0.7, 0.9}) {
    const double rate = load_fraction * capacity;
    const double initial_cpu_seconds = server.GetCpuSeconds();
    const LoadTestResult result = server.RunLoad(plan, 5, rate);
    const double utilization =
        (server.GetCpuSeconds() - initial_cpu_seconds) / result.elapsed_seconds;
    points.push_back({rate, result.GetLatencyPercentile(50), result.GetLatencyPercentile(99)});
    std::println(
        "  at {:.0f}%: p50 {:.2f} ms, p99 {:.2f} ms, {} failed, core {:.0f}% busy; empty calls' "
        "p99 {:.2f} ms",
        100 * load_fraction, 1e3 * points.back().p50_seconds, 1e3 * points.back().p99_seconds,
        result.CountFailures(), 100 * utilization,
        1e3 * server.RunLoad(empty_call_plan, 5, rate).GetLatencyPercentile(99));
  }
  const auto plot_writer = ValueOrThrow(AtomicFileWriter::Open(plot_path));
  plot_writer->Write(RenderLatencyPlot(points));
  ThrowIfError(plot_writer->Commit());
  return capacity;
}

// Prints the throughput, latency and memory at `load_multiple` times `capacity`, and the latency in
// the second that follows.
void BenchmarkOverload(const BenchmarkServer& server, const LoadTestPlan& plan, double capacity,
                       int load_multiple) {
  const double initial_megabytes = server.GetResidentMegabytes();
  const LoadTestResult result = server.RunLoad(plan, 4, load_multiple * capacity);
  std::print(
      "at {}x capacity: {:.0f} responses per second, p99 {:.0f} ms; memory {:.0f} to {:.0f} MB;",
      load_multiple, ComputeThroughput(result), 1e3 * result.GetLatencyPercentile(99),
      initial_megabytes, server.GetResidentMegabytes());
  for (const auto& [code, count] : result.failure_counts) std::print(" {} {}", count, code);
  std::println("\n  the second after, at half of capacity: p99 {:.2f} ms",
               1e3 * server.RunLoadOrThrow(plan, 1, capacity / 2).GetLatencyPercentile(99));
}

// Prints the latency of `plan` at `rate`, and the memory, during `reload_count` reloads that
// alternate between the two oldest versions of the store.
void BenchmarkReloads(const std::string& store_path, const BenchmarkServer& server,
                      const LoadTestPlan& plan, double rate, int reload_count) {
  const std::vector<std::string> versions = ListVersions(store_path);
  const double steady_p99 = server.RunLoadOrThrow(plan, 3, rate).GetLatencyPercentile(99);
  std::vector<double> resident_megabytes;
  const auto start_time = std::chrono::steady_clock::now();
  std::future<void> reloads = std::async(std::launch::async, [&] {
    // A reload gets only the CPU time that the calls leave.
    ClientOptions long_timeout_options = server.client_options();
    long_timeout_options.deadline = std::chrono::minutes(5);
    const Client client(long_timeout_options);
    for (int i = 0; i < reload_count; ++i) {
      ThrowIfError(SetLiveVersion(*ValueOrThrow(StoreWriter::Open(store_path)), versions[i % 2]));
      v1::ReloadModelResponse response;
      ThrowIfError(client.ReloadModel(response));
      resident_megabytes.push_back(server.GetResidentMegabytes());
    }
  });
  LoadTestResult combined;
  while (reloads.wait_for(Seconds(0)) != std::future_status::ready)
    combined.latencies.append_range(server.RunLoadOrThrow(plan, 2, rate).latencies);
  reloads.get();
  std::ranges::sort(combined.latencies);
  const double p99 = combined.GetLatencyPercentile(99);
  std::println(
      "{} reloads in {:.0f} s at {:.0f} calls per second: none of {} calls failed; p99 {:.2f} ms, "
      "{:.1f}x steady; memory after the second {:.0f} MB, after the last {:.0f} MB, at most {:.0f} "
      "MB",
      reload_count, Seconds(std::chrono::steady_clock::now() - start_time).count(), rate,
      combined.latencies.size(), 1e3 * p99, p99 / steady_p99, resident_megabytes.at(1),
      resident_megabytes.back(), server.GetPeakMegabytes());
}

// Prints the startup time and the memory of a server, and then benchmarks four reloads.
void BenchmarkStartup(const std::string& store_path, const LoadTestPlan& plan) {
  size_t version_bytes = 0;
  for (const auto& file : std::filesystem::directory_iterator(
           store_path + "/versions/" + ValueOrThrow(GetLiveVersionName(store_path)))) {
    version_bytes += file.file_size();
  }
  const auto start_time = std::chrono::steady_clock::now();
  const BenchmarkServer server(store_path);
  const double startup_seconds = Seconds(std::chrono::steady_clock::now() - start_time).count();
  server.RunLoadOrThrow(plan, 1);
  const double resident_megabytes = server.GetResidentMegabytes();
  std::println("ready in {:.2f} s; {:.0f} MB resident, {:.2f}x the version's {:.0f} MB",
               startup_seconds, resident_megabytes, 1e6 * resident_megabytes / version_bytes,
               version_bytes / 1e6);
  BenchmarkReloads(store_path, server, plan, /*rate=*/500, /*reload_count=*/4);
}

void RunBenchmark(const Arguments& arguments) {
  const std::string mode = arguments.size() >= 2 ? arguments[0] : "";
  if (mode != "calls" && mode != "start" && (mode != "load" || arguments.size() != 4)) {
    throw std::runtime_error(
        "usage: serve_benchmark calls STORE [CATEGORY] | start STORE | load STORE PLOT.svg "
        "RELOADS");
  }
  const std::string& store_path = arguments[1];
  const std::vector<Workload> workloads = BuildWorkloads(
      *ValueOrThrow(Recommender::Open(store_path)), arguments.size() == 3 ? arguments[2] : "");
  if (mode == "calls") return BenchmarkCalls(store_path, workloads);

  // Reloads alternate between two versions, of which one may be a copy.
  if (ListVersions(store_path).size() < 2) {
    Version live_version = ValueOrThrow(LoadLiveVersion(store_path));
    ValueOrThrow(PublishModel(store_path, live_version.model, live_version.manifest.training()));
  }
  const LoadTestPlan& plan = workloads[kRecommendWorkloadIndex].plan;
  if (mode == "start") return BenchmarkStartup(store_path, plan);
  const BenchmarkServer server(store_path);
  const double capacity =
      BenchmarkLatency(server, plan, workloads[kEmptyCallWorkloadIndex].plan, arguments[2]);
  BenchmarkReloads(store_path, server, plan, capacity / 4, std::stoi(arguments[3]));
  for (const int load_multiple : {2, 5}) BenchmarkOverload(server, plan, capacity, load_multiple);
}

}  // namespace
}  // namespace bridgerec

int main(int argc, char** argv) {
  try {
    bridgerec::RunBenchmark({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
