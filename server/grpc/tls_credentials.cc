#include "server/grpc/tls_credentials.h"

#include <mutex>
#include <string>

#include <grpc/grpc.h>
#include <grpc/grpc_security.h>

namespace bridgerec {
namespace {

class RotatingTlsCredentials final : public grpc::ServerCredentials {
 public:
  explicit RotatingTlsCredentials(const CertificateProvider& provider) : provider_(provider) {}

 private:
  // Sets `config` if the key material has changed since the last fetch. gRPC calls it before each
  // handshake, with this object as `user_data`.
  static grpc_ssl_certificate_config_reload_status FetchCertificateConfig(
      void* user_data, grpc_ssl_server_certificate_config** config) {
    auto& self = *static_cast<RotatingTlsCredentials*>(user_data);
    const std::lock_guard lock(self.mutex_);
    const std::shared_ptr<const TlsKeyMaterial> material = self.provider_.GetKeyMaterial();
    if (material == self.fetched_material_) return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_UNCHANGED;
    self.fetched_material_ = material;
    const auto& [certificate_chain, private_key, client_ca] = *material;
    const grpc_ssl_pem_key_cert_pair pair{private_key.c_str(), certificate_chain.c_str()};
    // gRPC requires root certificates even if it requests no client certificate.
    *config = grpc_ssl_server_certificate_config_create(
        (client_ca.empty() ? certificate_chain : client_ca).c_str(), &pair, 1);
    return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_NEW;
  }

  int AddPortToServer(const std::string& address, grpc_server* server) override {
    grpc_server_credentials* const credentials = grpc_ssl_server_credentials_create_with_options(
        grpc_ssl_server_credentials_create_options_using_config_fetcher(
            provider_.requires_client_certificate()
                ? GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY
                : GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE,
            FetchCertificateConfig, this));
    const int port = grpc_server_add_http2_port(server, address.c_str(), credentials);
    grpc_server_credentials_release(credentials);
    return port;
  }

  void SetAuthMetadataProcessor(
      const std::shared_ptr<grpc::AuthMetadataProcessor>& /*processor*/) override {}

  const CertificateProvider& provider_;
  std::mutex mutex_;  // Guards fetched_material_.
  std::shared_ptr<const TlsKeyMaterial> fetched_material_;
};

}  // namespace

std::shared_ptr<grpc::ServerCredentials> CreateRotatingTlsCredentials(
    const CertificateProvider& provider) {
  return std::make_shared<RotatingTlsCredentials>(provider);
}

}  // namespace bridgerec
