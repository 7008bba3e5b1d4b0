#pragma once

#include <string>
#include <utility>

#include <absl/status/statusor.h>

#include "cli/flags/flags.h"
#include "client/client.h"

namespace bridgerec {

// The flags that give the addresses, timeout and credentials for calling servers. Const methods are
// thread-safe.
class ConnectionFlags {
 public:
  // Declares the flags, and returns the address flag. The names of the address and token flags
  // differ between subcommands, so `address_usage` and `token_usage` give them.
  Flags::Flag Declare(Flags& flags, const std::string& address_usage,
                      const std::string& address_help,
                      const std::string& token_usage = "--token-file FILE");

  // Call these before Declare, so that the help shows the defaults.
  void set_default_address(std::string address) { options_.addresses = {std::move(address)}; }
  void set_default_timeout(double seconds) { timeout_seconds_ = seconds; }

  bool has_addresses() const { return !options_.addresses.empty(); }

  // Returns the client options, with the contents of the certificate, key and token files. Returns
  // InvalidArgument for a certificate without a key or the reverse, an address that is an HTTP URL,
  // or a token file without a token. Also fails like ReadFile and ReadTokens.
  absl::StatusOr<ClientOptions> LoadClientOptions() const;

 private:
  ClientOptions options_;
  std::string ca_path_;
  std::string certificate_path_;
  std::string key_path_;
  std::string token_path_;
  double timeout_seconds_ = 30;
};

}  // namespace bridgerec
