#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "core/base/status.h"
#include "server/auth/tls_files.h"

namespace bridgerec {

// The contents of TlsFiles, as PEM text.
struct TlsKeyMaterial {
  std::string certificate_chain;
  std::string private_key;
  std::string client_ca;  // Empty if clients need no certificate.

  bool operator==(const TlsKeyMaterial&) const = default;
};

// Provides validated key material from TLS files that may be replaced while the server runs.
// Thread-safe.
class CertificateProvider {
 public:
  // Reads nothing until Refresh is called.
  explicit CertificateProvider(TlsFiles files) : files_(std::move(files)) {}

  // Rereads the files, and returns true if the key material changed. Keeps the current material and
  // returns the error of an unreadable file, or InvalidArgument if a file does not parse, the key
  // does not match the certificate, or OpenSSL rejects the chain as too weak.
  absl::StatusOr<bool> Refresh();

  // Returns the current key material, or null until Refresh has succeeded. The pointer changes only
  // when the material does.
  std::shared_ptr<const TlsKeyMaterial> GetKeyMaterial() const;

  bool requires_client_certificate() const { return !files_.client_ca_path.empty(); }

 private:
  const TlsFiles files_;
  mutable std::mutex mutex_;  // Guards key_material_.
  std::shared_ptr<const TlsKeyMaterial> key_material_;
};

}  // namespace bridgerec
