#include "server/auth/certificate_provider.h"

#include <algorithm>
#include <span>
#include <vector>

#include <openssl/bio.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509.h>

#include "core/base/file.h"

namespace bridgerec {
namespace {

template <typename T>
using OpenSslPtr = std::unique_ptr<T, void (*)(T*)>;

// Returns a stream over `pem`, which must outlive it.
OpenSslPtr<BIO> OpenMemoryBio(const std::string& pem) {
  return {BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_vfree};
}

// Replaces OpenSSL's default password callback, which prompts on the terminal.
int ReturnEmptyPassword(char* /*buffer*/, int /*size*/, int /*is_writing*/, void* /*data*/) {
  return 0;
}

// Returns the certificates in `pem`, the contents of `path`. Every one must parse, because the file
// may be partially written.
absl::StatusOr<std::vector<OpenSslPtr<X509>>> ParseCertificates(const std::string& path,
                                                                const std::string& pem) {
  const OpenSslPtr<BIO> stream = OpenMemoryBio(pem);
  std::vector<OpenSslPtr<X509>> certificates;
  while (X509* certificate = PEM_read_bio_X509(stream.get(), nullptr, ReturnEmptyPassword, nullptr))
    certificates.emplace_back(certificate, X509_free);
  const bool reached_end = ERR_GET_REASON(ERR_peek_last_error()) == PEM_R_NO_START_LINE;
  ERR_clear_error();
  if (certificates.empty()) return InvalidArgumentError("{} is not a PEM certificate", path);
  if (!reached_end)
    return InvalidArgumentError("{} has a malformed certificate after its first", path);
  return certificates;
}

// Returns true if OpenSSL's security level accepts every certificate of `chain`. gRPC would only
// log a rejection, or fail every handshake.
bool MeetsSecurityLevel(std::span<const OpenSslPtr<X509>> chain) {
  const OpenSslPtr<SSL_CTX> context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  return SSL_CTX_use_certificate(context.get(), chain.front().get()) == 1 &&
         std::ranges::all_of(chain.subspan(1), [&](const OpenSslPtr<X509>& issuer) {
           return SSL_CTX_add1_chain_cert(context.get(), issuer.get()) == 1;
         });
}

absl::StatusOr<TlsKeyMaterial> ReadKeyMaterial(const TlsFiles& files) {
  TlsKeyMaterial material;
  ASSIGN_OR_RETURN(material.certificate_chain, ReadFile(files.certificate_path));
  ASSIGN_OR_RETURN(material.private_key, ReadFile(files.key_path));
  if (!files.client_ca_path.empty()) {
    ASSIGN_OR_RETURN(material.client_ca, ReadFile(files.client_ca_path));
  }
  return material;
}

// Returns InvalidArgument, naming the path in `files`, unless `material` is usable.
absl::Status ValidateKeyMaterial(const TlsFiles& files, const TlsKeyMaterial& material) {
  ASSIGN_OR_RETURN(const std::vector<OpenSslPtr<X509>> chain,
                   ParseCertificates(files.certificate_path, material.certificate_chain));
  const OpenSslPtr<EVP_PKEY> key(PEM_read_bio_PrivateKey(OpenMemoryBio(material.private_key).get(),
                                                         nullptr, ReturnEmptyPassword, nullptr),
                                 EVP_PKEY_free);
  if (key == nullptr)
    return InvalidArgumentError("{} is not an unencrypted PEM private key", files.key_path);
  if (X509_check_private_key(chain.front().get(), key.get()) != 1)
    return InvalidArgumentError("{} is not the key of {}", files.key_path, files.certificate_path);
  if (!MeetsSecurityLevel(chain)) {
    return InvalidArgumentError("OpenSSL rejects {}: a key or signature in it is too weak",
                                files.certificate_path);
  }
  if (files.client_ca_path.empty()) return absl::OkStatus();
  return ParseCertificates(files.client_ca_path, material.client_ca).status();
}

}  // namespace

absl::StatusOr<bool> CertificateProvider::Refresh() {
  ASSIGN_OR_RETURN(TlsKeyMaterial material, ReadKeyMaterial(files_));
  const std::lock_guard lock(mutex_);
  if (key_material_ != nullptr && *key_material_ == material) return false;
  RETURN_IF_ERROR(ValidateKeyMaterial(files_, material));
  key_material_ = std::make_shared<const TlsKeyMaterial>(std::move(material));
  return true;
}

std::shared_ptr<const TlsKeyMaterial> CertificateProvider::GetKeyMaterial() const {
  const std::lock_guard lock(mutex_);
  return key_material_;
}

}  // namespace bridgerec
