#include "cli/flags/connection_flags.h"

#include <vector>

#include "core/base/file.h"
#include "core/base/status.h"
#include "core/base/token_file.h"

namespace bridgerec {
namespace {

// About three seconds of backoff, for a server that is still starting.
constexpr int kMaxAttempts = 11;

}  // namespace

Flags::Flag ConnectionFlags::Declare(Flags& flags, const std::string& address_usage,
                                     const std::string& address_help,
                                     const std::string& token_usage) {
  const Flags::Flag address_flag = flags.AddOption(address_usage, options_.addresses, address_help);
  flags.AddOption("--timeout SECONDS", timeout_seconds_, "How long to wait for a server")
      .RequireRange(0.001, 86'400);
  flags.AddSwitch("--tls", options_.tls, "Use TLS, with the system's certificate authorities");
  flags.AddOption("--ca-file FILE", ca_path_, "Use TLS, with these certificate authorities");
  flags.AddOption("--client-cert FILE", certificate_path_, "The client certificate for mutual TLS");
  flags.AddOption("--client-key FILE", key_path_, "The private key of --client-cert");
  flags.AddOption("--server-name NAME", options_.server_name,
                  "The name in the server's certificate");
  flags.AddOption(token_usage, token_path_, "Send the first token in this file");
  return address_flag;
}

absl::StatusOr<ClientOptions> ConnectionFlags::LoadClientOptions() const {
  if (certificate_path_.empty() != key_path_.empty()) {
    return InvalidArgumentError("give --client-cert and --client-key together");
  }
  for (const std::string& address : options_.addresses) {
    if (address.starts_with("http://") || address.starts_with("https://")) {
      return InvalidArgumentError("{}: write it as HOST:PORT, and give --tls for TLS", address);
    }
  }
  ClientOptions options = options_;
  options.deadline = ToMilliseconds(timeout_seconds_);
  options.max_attempts = kMaxAttempts;
  for (const auto& [path, pem] : {std::pair(&ca_path_, &options.root_certificates),
                                  {&certificate_path_, &options.certificate},
                                  {&key_path_, &options.key}}) {
    if (path->empty()) continue;
    ASSIGN_OR_RETURN(*pem, ReadFile(*path));
    options.tls = true;
  }
  if (token_path_.empty()) return options;
  ASSIGN_OR_RETURN(const std::vector<std::string> tokens, ReadTokens(token_path_));
  if (tokens.empty()) return InvalidArgumentError("{} contains no token", token_path_);
  options.token = tokens.front();
  return options;
}

}  // namespace bridgerec
