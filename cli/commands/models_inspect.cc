#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <format>
#include <memory>
#include <print>
#include <string>
#include <vector>

#include "bridgerec/v1/store.pb.h"
#include "cli/commands/command.h"
#include "cli/flags/flags.h"
#include "cli/output/error_message.h"
#include "cli/output/model_summary.h"
#include "cli/output/row_writer.h"
#include "core/base/status.h"
#include "core/base/string_util.h"
#include "core/dataset/event.h"
#include "core/serving/recommender.h"
#include "core/store/store.h"
#include "core/store/version_info.h"

namespace bridgerec {
namespace {

// Returns the name of `requested_version` in `store_path`, or of the live version if it is empty.
absl::StatusOr<std::string> ResolveVersionOrLive(const std::string& store_path,
                                                 const std::string& requested_version) {
  return requested_version.empty() ? GetLiveVersionName(store_path)
                                   : ResolveVersion(store_path, requested_version);
}

// Returns the validation NDCG of each validated target, as in "music 0.1234, books 0.0567".
std::string FormatValidationNdcg(const v1::TrainingRecord& training) {
  std::vector<std::string> entries;
  for (const v1::Validation& validation : training.validation()) {
    if (validation.validation_users() == 0) continue;
    entries.push_back(std::format("{} {:.4f}", validation.target(), validation.model().ndcg()));
  }
  return JoinStrings(entries, ", ");
}

class ModelsListCommand final : public Command {
 public:
  Help GetHelp() const override {
    return {"models list", "List the retained versions, oldest first",
            "bridgerec models list --store store"};
  }

  void DeclareFlags(Flags& flags) override {
    flags.AddOption("--store DIR", store_path_, "The store").MarkRequired();
    flags.AddJsonSwitch(use_json_);
  }

  absl::Status Run() override {
    const absl::StatusOr<std::string> live_version = GetLiveVersionName(store_path_);
    const std::vector<std::string> names = ListVersions(store_path_);
    if (names.empty()) RETURN_IF_ERROR(live_version.status());
    const std::vector<std::string> earlier_versions = ListEarlierVersions(store_path_);
    ASSIGN_OR_RETURN(RowWriter writer,
                     RowWriter::OpenStdout(
                         use_json_, {"version", "state", "model", "users", "validation_ndcg"}));
    for (const std::string& name : names) {
      const absl::StatusOr<v1::Manifest> loaded = LoadManifest(store_path_, name);
      const v1::Manifest& manifest = loaded.ok() ? *loaded : v1::Manifest::default_instance();
      std::string state = std::ranges::contains(earlier_versions, name) ? "earlier" : "inactive";
      if (name == live_version.value_or("")) state = IsHeld(store_path_) ? "live, held" : "live";
      if (!loaded.ok()) state += ", unreadable";
      writer.WriteRow({name, state, manifest.training().model(),
                       static_cast<int64_t>(manifest.users()),
                       FormatValidationNdcg(manifest.training())});
    }
    RETURN_IF_ERROR(writer.Commit());
    return live_version.status();
  }

 private:
  std::string store_path_;
  bool use_json_ = false;
};

class ModelsShowCommand final : public Command {
 public:
  Help GetHelp() const override {
    return {"models show", "Describe a version: its data, sources and validation metrics",
            "bridgerec models show --store store"};
  }

  void DeclareFlags(Flags& flags) override {
    flags.AddOption("--store DIR", store_path_, "The store").MarkRequired();
    flags.AddJsonSwitch(use_json_);
    flags.AddVersionArgument(requested_version_, "The version (default: the live one)");
  }

  absl::Status Run() override {
    ASSIGN_OR_RETURN(const std::string name, ResolveVersionOrLive(store_path_, requested_version_));
    ASSIGN_OR_RETURN(const v1::Manifest manifest, LoadManifest(store_path_, name));
    const bool is_live = name == GetLiveVersionName(store_path_).value_or("");
    if (use_json_) {
      ASSIGN_OR_RETURN(const std::string json, FormatManifestJson(manifest, is_live));
      std::print("{}", json);
      return absl::OkStatus();
    }
    std::println("{}{}: {}, seed {}, trained {}", name, is_live ? " (live)" : "",
                 manifest.training().model(), manifest.training().seed(),
                 FormatEventTime(manifest.create_time().seconds()));
    if (manifest.has_newest_event_time()) {
      std::println("newest event: {}", FormatEventTime(manifest.newest_event_time().seconds()));
    }
    for (const v1::DomainRecord& domain : manifest.domains()) {
      std::println("{}: {} events, {} users, {} items", domain.name(), domain.events(),
                   domain.users(), domain.items());
    }
    std::print("{}", FormatTrainingSummary(manifest.training()));
    return absl::OkStatus();
  }

 private:
  std::string store_path_;
  std::string requested_version_;
  bool use_json_ = false;
};

class ModelsVerifyCommand final : public Command {
 public:
  Help GetHelp() const override {
    return {"models verify", "Check every byte of the store against its checksums",
            "bridgerec models verify --store store"};
  }

  void DeclareFlags(Flags& flags) override {
    flags.AddOption("--store DIR", store_path_, "The store").MarkRequired();
    flags.AddJsonSwitch(use_json_);
    flags.AddVersionArgument(requested_version_, "Only this version (default: all)");
  }

  absl::Status Run() override {
    std::vector<std::string> names;
    if (requested_version_.empty()) names = ListVersions(store_path_);
    // The live version is verified even if its directory is missing.
    ASSIGN_OR_RETURN(const std::string required_name,
                     ResolveVersionOrLive(store_path_, requested_version_));
    if (!std::ranges::contains(names, required_name)) names.push_back(required_name);
    ASSIGN_OR_RETURN(RowWriter writer,
                     RowWriter::OpenStdout(use_json_, {"version", "ok", "problem"}));
    size_t failure_count = 0;
    for (const std::string& name : names) {
      // This reads the catalog and the tombstones too.
      const absl::Status status = Recommender::OpenVersion(store_path_, name).status();
      writer.WriteRow({name, status.ok(), FormatError(status)});
      failure_count += status.ok() ? 0 : 1;
    }
    RETURN_IF_ERROR(writer.Commit());
    if (failure_count == 0) return absl::OkStatus();
    return absl::DataLossError(
        std::format("{} of {} versions cannot be served", failure_count, names.size()));
  }

 private:
  std::string store_path_;
  std::string requested_version_;
  bool use_json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeModelsListCommand() { return std::make_unique<ModelsListCommand>(); }

std::unique_ptr<Command> MakeModelsShowCommand() { return std::make_unique<ModelsShowCommand>(); }

std::unique_ptr<Command> MakeModelsVerifyCommand() {
  return std::make_unique<ModelsVerifyCommand>();
}

}  // namespace bridgerec
