#include "server/runtime/server.h"

#include <chrono>
#include <exception>
#include <thread>
#include <utility>
#include <vector>

#include <prometheus/exposer.h>
#include <prometheus/registry.h>

#include "core/serving/model_manager.h"
#include "core/serving/recommender.h"
#include "server/address.h"
#include "server/admin_handler.h"
#include "server/auth/authorizer.h"
#include "server/auth/certificate_provider.h"
#include "server/grpc/grpc_server.h"
#include "server/grpc/library_logs.h"
#include "server/log.h"
#include "server/request_handler.h"
#include "server/runtime/state_metrics.h"
#include "server/store_watcher.h"

namespace bridgerec {
namespace {

constexpr std::chrono::seconds kShutdownTimeout{10};

}  // namespace

class Server::Impl {
 public:
  explicit Impl(ServerOptions options)
      : options_(std::move(options)),
        model_manager_(options_.store_path, options_.pinned_version),
        authorizer_(options_.token_file, options_.admin_token_file),
        certificate_provider_(options_.tls.certificate_path.empty()
                                  ? nullptr
                                  : std::make_unique<CertificateProvider>(options_.tls)),
        store_watcher_(model_manager_, *registry_),
        request_handler_(
            {.thread_count = options_.thread_count, .max_queue_delay = options_.max_queue_delay},
            model_manager_, authorizer_, *registry_),
        admin_handler_(model_manager_, authorizer_, store_watcher_) {}

  ~Impl() {
    if (grpc_server_ == nullptr) return;
    LogEvent("info", "stopping");
    grpc_server_->BeginDrain();
    std::this_thread::sleep_for(options_.drain_delay);
    store_watcher_.Stop();
    grpc_server_->Shutdown(kShutdownTimeout);
  }

  absl::Status Start() {
    RETURN_IF_ERROR(RefreshCredentials().status());
    RETURN_IF_ERROR(StartMetricsServer());
    store_watcher_.PollStore(/*force_retry=*/true);
    RETURN_IF_ERROR(StartGrpcServer());
    store_watcher_.Start(options_.poll_interval,
                         {.refresh_credentials = [this] { return RefreshCredentials(); },
                          .on_model_changed = [this] { grpc_server_->SetReady(true); }});
    LogEvent("info", "listening",
             {{"address", options_.address.ToString()},
              {"metrics_address", options_.metrics_address.ToString()}});
    if (!options_.address.is_loopback && !options_.token_file.empty() &&
        certificate_provider_ == nullptr) {
      LogEvent("warning", "tokens cross the network unencrypted; see --tls-cert");
    }
    return absl::OkStatus();
  }

  const ServerOptions& options() const { return options_; }
  const ModelManager& model_manager() const { return model_manager_; }

 private:
  // Rereads the token and TLS files, and returns true if any changed. An error in one file does not
  // keep the others from being applied.
  absl::StatusOr<bool> RefreshCredentials() {
    const absl::StatusOr<bool> tokens_changed = authorizer_.Refresh();
    bool certificates_changed = false;
    if (certificate_provider_ != nullptr) {
      ASSIGN_OR_RETURN(certificates_changed, certificate_provider_->Refresh());
    }
    RETURN_IF_ERROR(tokens_changed.status());
    return *tokens_changed || certificates_changed;
  }

  absl::Status StartMetricsServer() {
    try {
      // Each idle connection occupies a thread until it times out.
      metrics_server_ = std::make_unique<prometheus::Exposer>(
          std::vector<std::string>{"listening_ports", options_.metrics_address.ToString(),
                                   "num_threads", "8", "request_timeout_ms", "2000"});
    } catch (const std::exception&) {
      return BindError(options_.metrics_address, "--metrics-listen", "an IPv4 address");
    }
    metrics_server_->RegisterCollectable(registry_);
    metrics_server_->RegisterCollectable(state_metrics_);
    options_.metrics_address.port = metrics_server_->GetListeningPorts().front();
    return absl::OkStatus();
  }

  absl::Status StartGrpcServer() {
    const GrpcServer::Options grpc_options{.address = options_.address,
                                           .certificate_provider = certificate_provider_.get(),
                                           .max_connection_age = options_.max_connection_age,
                                           .is_ready = model_manager_.GetRecommender() != nullptr};
    ASSIGN_OR_RETURN(grpc_server_,
                     GrpcServer::Start(grpc_options, request_handler_, admin_handler_));
    options_.address.port = grpc_server_->port();
    return absl::OkStatus();
  }

  // Each member is declared after those that it refers to.
  ServerOptions options_;
  const std::shared_ptr<prometheus::Registry> registry_ = std::make_shared<prometheus::Registry>();
  ModelManager model_manager_;
  Authorizer authorizer_;
  const std::unique_ptr<CertificateProvider> certificate_provider_;  // Null without TLS.
  StoreWatcher store_watcher_;
  RequestHandler request_handler_;
  const AdminHandler admin_handler_;
  const std::shared_ptr<StateMetrics> state_metrics_ =
      std::make_shared<StateMetrics>(model_manager_, store_watcher_, request_handler_);
  std::unique_ptr<prometheus::Exposer> metrics_server_;
  std::unique_ptr<GrpcServer> grpc_server_;
};

absl::StatusOr<std::unique_ptr<Server>> Server::Start(ServerOptions options) {
  RedirectLibraryLogs();
  std::unique_ptr<Server> server(new Server(std::move(options)));
  RETURN_IF_ERROR(server->impl_->Start());
  return server;
}

Server::Server(ServerOptions options) : impl_(std::make_unique<Impl>(std::move(options))) {}

Server::~Server() = default;

const ServerOptions& Server::options() const { return impl_->options(); }

std::string Server::GetModelVersion() const {
  const std::shared_ptr<const Recommender> recommender = impl_->model_manager().GetRecommender();
  return recommender == nullptr ? "" : recommender->manifest().version();
}

}  // namespace bridgerec
