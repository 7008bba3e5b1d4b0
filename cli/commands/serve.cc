#include <csignal>
#include <cstdio>
#include <memory>
#include <print>
#include <string>

#include <nlohmann/json.hpp>
#include <semaphore.h>

#include "cli/commands/command.h"
#include "cli/flags/flags.h"
#include "core/base/status.h"
#include "core/base/thread_pool.h"
#include "server/address.h"
#include "server/options.h"
#include "server/runtime/server.h"

namespace bridgerec {
namespace {

// Posted by the handler of SIGTERM and SIGINT.
sem_t stop_semaphore;

// Replaces the default action of SIGTERM and SIGINT, which ends the process at once. It installs a
// handler, not a signal mask: OpenBLAS starts threads before main, and they would not have the
// mask.
void InstallStopHandler() {
  sem_init(&stop_semaphore, 0, 0);
  for (const int signal_number : {SIGTERM, SIGINT}) {
    std::signal(signal_number, [](int) { sem_post(&stop_semaphore); });
  }
}

// Blocks until SIGTERM or SIGINT has arrived since InstallStopHandler.
void WaitForStopSignal() {
  while (sem_wait(&stop_semaphore) != 0) {
  }
}

class ServeCommand final : public Command {
 public:
  Help GetHelp() const override {
    return {"serve", "Serve a store's live model and catalog over gRPC, reloading on change",
            "bridgerec serve --store store --listen 127.0.0.1:50051"};
  }

  void DeclareFlags(Flags& flags) override {
    flags.AddOption("--store DIR", options_.store_path, "The store to serve").MarkRequired();
    flags.AddOption("--model-version NAME", options_.pinned_version,
                    "Serve this version, whichever is live");
    flags.AddOption("--listen ADDR", listen_value_, "The gRPC address; port 0 selects a free one");
    flags.AddOption("--metrics-listen ADDR", metrics_listen_value_,
                    "The address of Prometheus's /metrics");
    DeclareSecurityFlags(flags);
    flags.AddThreadsOption(thread_count_);
    DeclareTimingFlags(flags);
    flags.AddJsonSwitch(use_json_);
  }

  absl::Status ValidateFlags() override {
    ASSIGN_OR_RETURN(options_.address, Address::Parse(listen_value_));
    ASSIGN_OR_RETURN(options_.metrics_address, Address::Parse(metrics_listen_value_));
    options_.thread_count = ResolveThreadCount(thread_count_);
    options_.max_queue_delay = ToMilliseconds(max_queue_delay_seconds_);
    options_.poll_interval = ToMilliseconds(poll_interval_seconds_);
    options_.drain_delay = ToMilliseconds(drain_delay_seconds_);
    options_.max_connection_age = ToMilliseconds(max_connection_age_seconds_);
    const TlsFiles& tls = options_.tls;
    if (tls.certificate_path.empty() != tls.key_path.empty() ||
        (tls.key_path.empty() && !tls.client_ca_path.empty())) {
      return InvalidArgumentError("TLS needs both --tls-cert and --tls-key");
    }
    const bool authenticates = !options_.token_file.empty() || !tls.client_ca_path.empty();
    if (options_.address.is_loopback || authenticates || allow_insecure_) return absl::OkStatus();
    return InvalidArgumentError(
        "--listen {} lets anyone who can reach it query any user; give --token-file or "
        "--tls-client-ca, or --insecure if that network is trusted",
        listen_value_);
  }

  absl::Status Run() override {
    InstallStopHandler();
    ASSIGN_OR_RETURN(const std::unique_ptr<Server> server, Server::Start(options_));
    PrintAddresses(*server);
    WaitForStopSignal();
    return absl::OkStatus();
  }

 private:
  void DeclareSecurityFlags(Flags& flags) {
    flags.AddOption("--tls-cert FILE", options_.tls.certificate_path,
                    "Use TLS with this PEM certificate chain");
    flags.AddOption("--tls-key FILE", options_.tls.key_path, "The PEM private key of --tls-cert");
    flags.AddOption("--tls-client-ca FILE", options_.tls.client_ca_path,
                    "Require client certificates signed by these authorities");
    flags.AddOption("--token-file FILE", options_.token_file,
                    "Require one of these bearer tokens, one per line");
    flags.AddOption("--admin-token-file FILE", options_.admin_token_file,
                    "The tokens for AdminService");
    flags.AddSwitch("--insecure", allow_insecure_,
                    "Allow --listen beyond loopback without tokens or client certificates");
  }

  void DeclareTimingFlags(Flags& flags) {
    flags
        .AddOption("--max-queue-delay SECONDS", max_queue_delay_seconds_,
                   "Reject calls while queued calls have waited this long")
        .RequireRange(0.001, 60);
    flags
        .AddOption("--poll-interval SECONDS", poll_interval_seconds_,
                   "How often to poll the store and the credential files")
        .RequireRange(0.01, 86'400);
    flags
        .AddOption("--drain-delay SECONDS", drain_delay_seconds_,
                   "After SIGTERM, report NOT_SERVING but keep serving for this long")
        .RequireRange(0, 3600);
    flags
        .AddOption("--max-connection-age SECONDS", max_connection_age_seconds_,
                   "Make clients reconnect, so that they discover new replicas")
        .RequireRange(0, 1e6);
  }

  // Flushes, because a parent process may wait for this line.
  void PrintAddresses(const Server& server) const {
    const std::string version = server.GetModelVersion();
    const std::string address = server.options().address.ToString();
    const std::string metrics_address = server.options().metrics_address.ToString();
    if (use_json_) {
      const nlohmann::json json = {
          {"version", version}, {"address", address}, {"metrics_address", metrics_address}};
      std::println("{}", json.dump());
    } else {
      std::println("{} on {}, metrics at http://{}/metrics",
                   version.empty() ? "waiting for a model" : "serving " + version, address,
                   metrics_address);
    }
    std::fflush(stdout);
  }

  ServerOptions options_;
  std::string listen_value_ = kDefaultAddress;
  std::string metrics_listen_value_ = "127.0.0.1:9464";
  int thread_count_ = 0;
  double max_queue_delay_seconds_ = 0.1;
  double poll_interval_seconds_ = 1;
  double drain_delay_seconds_ = 0;
  double max_connection_age_seconds_ = 0;
  bool allow_insecure_ = false;
  bool use_json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeServeCommand() { return std::make_unique<ServeCommand>(); }

}  // namespace bridgerec
