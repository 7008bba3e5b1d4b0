#include <cstdint>
#include <cstdio>
#include <memory>
#include <print>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "cli/commands/command.h"
#include "cli/flags/connection_flags.h"
#include "cli/flags/flags.h"
#include "client/client.h"
#include "client/tools/replicas.h"
#include "core/base/status.h"
#include "core/store/activation.h"
#include "core/store/store.h"
#include "core/store/writer.h"

namespace bridgerec {
namespace {

// `models activate` and `models rollback`.
class SetLiveVersionCommand final : public Command {
 public:
  enum class Mode : uint8_t { kActivate, kRollback };

  explicit SetLiveVersionCommand(Mode mode) : is_rollback_(mode == Mode::kRollback) {}

  Help GetHelp() const override {
    if (is_rollback_) {
      return {"models rollback", "Make the previous version live, and hold the store at it",
              "bridgerec models rollback --store store --wait 127.0.0.1:50051"};
    }
    return {"models activate", "Make a version live, and release a rollback's hold",
            "bridgerec models activate --store store --wait 127.0.0.1:50051"};
  }

  void DeclareFlags(Flags& flags) override {
    flags.AddOption("--store DIR", store_path_, "The store").MarkRequired();
    flags.AddVersionArgument(
        requested_version_,
        is_rollback_
            ? "The version (default: the one that was live before)"
            : "The version (default: the newest; after a rollback, only if trained since)");
    connection_flags_.set_default_timeout(60);
    connection_flags_.Declare(flags, "--wait ADDR",
                              "Return once every replica at these addresses serves it",
                              "--admin-token-file FILE");
    flags.AddJsonSwitch(use_json_);
  }

  absl::Status Run() override {
    ASSIGN_OR_RETURN(const ClientOptions options, connection_flags_.LoadClientOptions());
    ASSIGN_OR_RETURN(const std::string version, UpdateStore());
    if (!use_json_) {
      std::println("{} is live{}", version,
                   is_rollback_ ? ". Training activates nothing until `bridgerec models activate` "
                                  "releases the hold"
                                : "");
    }
    std::fflush(stdout);
    ASSIGN_OR_RETURN(const std::vector<std::string> replicas, WaitForReplicas(options, version));
    if (use_json_) {
      const nlohmann::json json = {
          {"version", version}, {"held", is_rollback_}, {"replicas", replicas}};
      std::println("{}", json.dump());
    } else if (!replicas.empty()) {
      std::println("replicas serving it: {}", replicas.size());
    }
    return absl::OkStatus();
  }

 private:
  // Returns the version that it made live. The write lock is released before replicas are awaited.
  absl::StatusOr<std::string> UpdateStore() const {
    ASSIGN_OR_RETURN(const std::unique_ptr<StoreWriter> writer, StoreWriter::Open(store_path_));
    return is_rollback_ ? RollBackVersion(*writer, requested_version_)
                        : ActivateVersion(*writer, requested_version_);
  }

  const bool is_rollback_;
  std::string store_path_;
  std::string requested_version_;
  ConnectionFlags connection_flags_;
  bool use_json_ = false;
};

class ModelsPruneCommand final : public Command {
 public:
  Help GetHelp() const override {
    return {"models prune",
            "Delete old versions; never the live one, the one before it, or one in use",
            "bridgerec models prune --store store --keep 2"};
  }

  void DeclareFlags(Flags& flags) override {
    flags.AddOption("--store DIR", store_path_, "The store").MarkRequired();
    flags.AddOption("--keep N", keep_count_, "Number of newest versions to keep")
        .RequireRange(0, 1e6);
    flags.AddJsonSwitch(use_json_);
  }

  absl::Status Run() override {
    ASSIGN_OR_RETURN(const std::unique_ptr<StoreWriter> writer, StoreWriter::Open(store_path_));
    ASSIGN_OR_RETURN(const std::vector<std::string> pruned_versions,
                     PruneVersions(*writer, keep_count_));
    if (use_json_) {
      std::println("{}", nlohmann::json{{"pruned", pruned_versions}}.dump());
      return absl::OkStatus();
    }
    for (const std::string& name : pruned_versions) std::println("pruned {}", name);
    std::println("versions kept: {}", ListVersions(store_path_).size());
    return absl::OkStatus();
  }

 private:
  std::string store_path_;
  int keep_count_ = kDefaultKeptVersions;
  bool use_json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeModelsActivateCommand() {
  return std::make_unique<SetLiveVersionCommand>(SetLiveVersionCommand::Mode::kActivate);
}

std::unique_ptr<Command> MakeModelsRollbackCommand() {
  return std::make_unique<SetLiveVersionCommand>(SetLiveVersionCommand::Mode::kRollback);
}

std::unique_ptr<Command> MakeModelsPruneCommand() { return std::make_unique<ModelsPruneCommand>(); }

}  // namespace bridgerec
