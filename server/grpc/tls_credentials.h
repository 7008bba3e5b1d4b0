#pragma once

#include <memory>

#include <grpcpp/security/server_credentials.h>

#include "server/auth/certificate_provider.h"

namespace bridgerec {

// Returns credentials under which each new connection uses the current key material of `provider`,
// whose Refresh must have succeeded. `provider` and the result must outlive the gRPC server.
//
// gRPC's own file watcher would pair a new certificate with the old key, and fail every handshake
// until both files had been written.
std::shared_ptr<grpc::ServerCredentials> CreateRotatingTlsCredentials(
    const CertificateProvider& provider);

}  // namespace bridgerec
