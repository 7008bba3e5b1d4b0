#include "server/grpc/grpc_server.h"

#include <cstddef>
#include <utility>

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>

#include "bridgerec/v1/recommendation.grpc.pb.h"
#include "server/grpc/admin_service.h"
#include "server/grpc/recommendation_service.h"
#include "server/grpc/tls_credentials.h"

namespace bridgerec {
namespace {

// Enough for the largest request that core/serving/limits.h allows.
constexpr int kMaxRequestBytes = 32 << 20;
constexpr size_t kMaxTransportBytes = size_t{512} << 20;
// Further calls on a connection wait in the client, where they cost the server no memory.
constexpr int kMaxConcurrentStreams = 2048;
// Of the synchronous API, which AdminService uses.
constexpr int kMaxSynchronousThreadCount = 16;

void ConfigureTransport(const GrpcServer::Options& options, grpc::ServerBuilder& builder) {
  // With SO_REUSEPORT, a second server would share the port without an error.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  // Clients send keepalive pings to detect unresponsive replicas.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PING_STRIKES, 0);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONCURRENT_STREAMS, kMaxConcurrentStreams);
  builder.SetMaxReceiveMessageSize(kMaxRequestBytes);
  builder.SetResourceQuota(
      grpc::ResourceQuota().Resize(kMaxTransportBytes).SetMaxThreads(kMaxSynchronousThreadCount));
  if (options.max_connection_age.count() > 0) {
    builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_AGE_MS,
                               static_cast<int>(options.max_connection_age.count()));
  }
}

}  // namespace

struct GrpcServer::Impl {
  Impl(RequestHandler& request_handler, const AdminHandler& admin_handler)
      : recommendation_service(request_handler), admin_service(admin_handler) {}

  std::shared_ptr<grpc::ServerCredentials> credentials;
  GrpcRecommendationService recommendation_service;
  GrpcAdminService admin_service;
  int port = 0;
  std::unique_ptr<grpc::Server> server;  // Last, because it uses the other members.
};

absl::StatusOr<std::unique_ptr<GrpcServer>> GrpcServer::Start(const Options& options,
                                                              RequestHandler& request_handler,
                                                              const AdminHandler& admin_handler) {
  auto impl = std::make_unique<Impl>(request_handler, admin_handler);
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  grpc::ServerBuilder builder;
  ConfigureTransport(options, builder);
  impl->credentials = options.certificate_provider == nullptr
                          ? grpc::InsecureServerCredentials()
                          : CreateRotatingTlsCredentials(*options.certificate_provider);
  builder.AddListeningPort(options.address.ToString(), impl->credentials, &impl->port);
  builder.RegisterService(&impl->recommendation_service);
  builder.RegisterService(&impl->admin_service);
  impl->server = builder.BuildAndStart();
  if (impl->server == nullptr) return BindError(options.address, "--listen", "an address");

  std::unique_ptr<GrpcServer> server(new GrpcServer(std::move(impl)));
  server->SetReady(options.is_ready);
  server->impl_->server->GetHealthCheckService()->SetServingStatus("liveness", true);
  return server;
}

GrpcServer::GrpcServer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}

GrpcServer::~GrpcServer() = default;

void GrpcServer::SetReady(bool is_ready) {
  for (const char* service_name : {"", v1::RecommendationService::service_full_name()})
    impl_->server->GetHealthCheckService()->SetServingStatus(service_name, is_ready);
}

void GrpcServer::BeginDrain() { impl_->server->GetHealthCheckService()->Shutdown(); }

void GrpcServer::Shutdown(std::chrono::milliseconds timeout) {
  impl_->server->Shutdown(std::chrono::system_clock::now() + timeout);
}

int GrpcServer::port() const { return impl_->port; }

}  // namespace bridgerec
