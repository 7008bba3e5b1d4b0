#include "client/tools/health.h"

#include <memory>
#include <print>
#include <string>

#include "cli/commands/command.h"
#include "cli/flags/connection_flags.h"
#include "cli/flags/flags.h"
#include "client/client.h"
#include "core/base/status.h"

namespace bridgerec {
namespace {

class HealthCommand final : public Command {
 public:
  Help GetHelp() const override {
    return {"health", "Exit with 0 if a server is ready, for a container's health check",
            "bridgerec health --server 127.0.0.1:50051"};
  }

  void DeclareFlags(Flags& flags) override {
    connection_flags_.set_default_address(kDefaultAddress);
    connection_flags_.set_default_timeout(3);
    connection_flags_.Declare(flags, "--server ADDR", "The server");
  }

  absl::Status Run() override {
    ASSIGN_OR_RETURN(const ClientOptions options, connection_flags_.LoadClientOptions());
    for (const std::string& address : options.addresses) {
      ClientOptions server_options = options;
      server_options.addresses = {address};
      RETURN_IF_ERROR(CheckHealth(server_options));
      std::println("{} is serving", address);
    }
    return absl::OkStatus();
  }

 private:
  ConnectionFlags connection_flags_;
};

}  // namespace

std::unique_ptr<Command> MakeHealthCommand() { return std::make_unique<HealthCommand>(); }

}  // namespace bridgerec
