#pragma once

#include <string>

namespace bridgerec {

// The paths of the PEM files for TLS.
struct TlsFiles {
  std::string certificate_path;  // The certificate chain. Empty disables TLS.
  std::string key_path;
  std::string client_ca_path;  // If set, a client must present a certificate signed by these CAs.
};

}  // namespace bridgerec
