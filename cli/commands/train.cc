#include <cstddef>
#include <cstdio>
#include <format>
#include <memory>
#include <print>
#include <span>
#include <string>
#include <utility>

#include <nlohmann/json.hpp>

#include "bridgerec/v1/store.pb.h"
#include "cli/commands/command.h"
#include "cli/flags/catalog_flags.h"
#include "cli/flags/dataset_flags.h"
#include "cli/flags/flags.h"
#include "cli/flags/model_flags.h"
#include "cli/output/error_message.h"
#include "cli/output/model_summary.h"
#include "cli/output/stderr_observer.h"
#include "core/base/status.h"
#include "core/base/thread_pool.h"
#include "core/ingest/ingest_report.h"
#include "core/pipeline/train_pipeline.h"
#include "core/store/activation.h"
#include "core/store/publish.h"
#include "core/train/common/model_names.h"

namespace bridgerec {
namespace {

std::string FormatDomainsJson(std::span<const DomainReport> reports) {
  nlohmann::ordered_json domains;
  for (const DomainReport& report : reports) {
    domains.push_back({{"name", report.name},
                       {"events", report.stats.event_count},
                       {"users", report.stats.user_count},
                       {"shared_users", report.stats.shared_user_count},
                       {"items", report.item_count},
                       {"shared_items", report.stats.shared_item_count}});
    if (report.scale) domains.back()["scale"] = {report.scale->low, report.scale->high};
  }
  return nlohmann::ordered_json{{"domains", domains}}.dump(2);
}

class TrainCommand final : public Command {
 public:
  Help GetHelp() const override {
    return {"train", "Train on event files and publish the model to a store",
            "bridgerec train --domain movies=movies.csv --domain music=music.csv --target music "
            "--store store"};
  }

  void DeclareFlags(Flags& flags) override {
    dataset_flags_.Declare(flags).MarkRequired();
    DeclarePrivacyFlags(flags, options_.make_private, options_.make_public);
    flags.AddOption("--store DIR", store_path_, "The store to publish to; created if missing");
    flags.AddSwitch("--dry-run", options_.dry_run, "Report how the files are read, and stop");
    flags.AddSwitch("--force", options_.force,
                    "Make the model live even if the input shrank or validation is worse");
    flags.AddOption("--keep N", keep_count_, "Number of newest versions to keep")
        .RequireRange(1, 1e6);
    flags.AddOption("--model NAME", model_name_, "The default model, or a baseline")
        .RequireOneOf(ListModelNames());
    model_flags_.Declare(flags);
    flags.AddJsonSwitch(use_json_);
  }

  absl::Status ValidateFlags() override {
    RETURN_IF_ERROR(dataset_flags_.Validate());
    if (store_path_.empty() && !options_.dry_run) return InvalidArgumentError("give --store DIR");
    return model_flags_.ValidateForModels({model_name_});
  }

  absl::Status Run() override {
    options_.dataset = dataset_flags_.dataset_options();
    options_.domains = dataset_flags_.domain_selection();
    options_.training = model_flags_.BuildTrainOptions();
    options_.training.model = model_name_;
    options_.store_path = store_path_;
    options_.keep_count = static_cast<size_t>(keep_count_);
    const ThreadPool thread_pool(model_flags_.thread_count());
    StderrObserver observer;
    ASSIGN_OR_RETURN(const TrainPipelineResult result,
                     RunTrainPipeline(std::move(options_), thread_pool, observer));
    if (result.published) return ReportPublished(*result.published);
    if (use_json_) std::println("{}", FormatDomainsJson(result.domains));
    return absl::OkStatus();
  }

 private:
  // Prints `published`. Returns FailedPrecondition if the publish checks rejected it.
  absl::Status ReportPublished(const PublishResult& published) const {
    const std::string& version = published.manifest.version();
    const bool is_live = published.is_live();
    if (use_json_) {
      ASSIGN_OR_RETURN(const std::string json, FormatManifestJson(published.manifest, is_live));
      std::print("{}", json);
    } else {
      std::print("{}", FormatTrainingSummary(published.manifest.training()));
      std::println("{} {} {} {}", is_live ? "published" : "kept", version, is_live ? "to" : "in",
                   store_path_);
    }
    for (const std::string& name : published.pruned_versions) {
      std::println(stderr, "pruned {}", name);
    }
    if (!published.check_status.ok()) {
      return absl::FailedPreconditionError(
          std::format("{0} is not live: {1}. To use it anyway, run `bridgerec models activate "
                      "{0}`, or train with --force",
                      version, FormatError(published.check_status)));
    }
    if (published.is_held) {
      std::println(stderr,
                   "{0} is not live, because a rollback holds the store. `bridgerec models "
                   "activate {0}` releases the hold",
                   version);
    }
    return absl::OkStatus();
  }

  DatasetFlags dataset_flags_;
  ModelFlags model_flags_;
  TrainPipelineOptions options_;
  std::string store_path_;
  std::string model_name_ = kDefaultModel;
  int keep_count_ = kDefaultKeptVersions;
  bool use_json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeTrainCommand() { return std::make_unique<TrainCommand>(); }

}  // namespace bridgerec
