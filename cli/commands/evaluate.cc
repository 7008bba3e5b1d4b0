#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <memory>
#include <print>
#include <span>
#include <string>
#include <vector>

#include "cli/commands/command.h"
#include "cli/flags/dataset_flags.h"
#include "cli/flags/flags.h"
#include "cli/flags/model_flags.h"
#include "cli/output/stderr_observer.h"
#include "core/base/atomic_file_writer.h"
#include "core/base/status.h"
#include "core/base/thread_pool.h"
#include "core/evaluation/report/report.h"
#include "core/ingest/table/time_parser.h"
#include "core/metrics/split.h"
#include "core/pipeline/domain_selection.h"
#include "core/pipeline/evaluate_pipeline.h"
#include "core/pipeline/experiment_arms.h"
#include "core/train/common/model_names.h"
#include "core/train/common/train_options.h"

namespace bridgerec {
namespace {

constexpr int kDefaultSeedCount = 3;

// Also prints the results to standard output, as soon as the experiments end.
class ResultPrinter final : public StderrObserver {
 public:
  explicit ResultPrinter(bool use_json) : use_json_(use_json) {}

  void OnExperimentsFinished(std::span<const EvaluationResult> experiments) override {
    std::print("{}", use_json_ ? FormatJsonReport(experiments) : FormatTextReport(experiments));
  }

 private:
  bool use_json_;
};

class EvaluateCommand final : public Command {
 public:
  Help GetHelp() const override {
    return {"evaluate", "Compare models on users whose target events are held out",
            "bridgerec evaluate --domain movies=movies.csv --domain music=music.csv --target music "
            "--report report.html"};
  }

  void DeclareFlags(Flags& flags) override {
    dataset_flags_.Declare(flags).MarkRequired();
    model_flags_.Declare(flags);
    DeclareArmFlags(flags);
    DeclareSplitFlags(flags);
    flags.AddOption("--write-split DIR", split_directory_,
                    "Write the split for another system, and stop");
    flags.AddOption("--external FILE", options_.arms.external_lists_path,
                    "Another system's user,rank,item lists for that split");
    flags.AddOption("--report FILE", report_path_, "Also write an HTML page with charts");
    flags.AddJsonSwitch(use_json_);
  }

  absl::Status ValidateFlags() override {
    RETURN_IF_ERROR(dataset_flags_.Validate());
    RETURN_IF_ERROR(ParseSplitKind());
    RETURN_IF_ERROR(ValidateExternalSplit());
    return ValidateModels();
  }

  absl::Status Run() override {
    options_.dataset = dataset_flags_.dataset_options();
    options_.domains = dataset_flags_.domain_selection();
    options_.arms.training = model_flags_.BuildTrainOptions();
    const int default_seed_count =
        UsesExternalSplit() || options_.split_by_time ? 1 : kDefaultSeedCount;
    options_.seed_count = seed_count_ > 0 ? seed_count_ : default_seed_count;
    options_.mine_associations = !report_path_.empty();
    return split_directory_.empty() ? RunExperiments() : ExportSplit();
  }

 private:
  void DeclareArmFlags(Flags& flags) {
    ArmOptions& arms = options_.arms;
    std::vector<std::string> model_choices = ListModelNames();
    model_choices.emplace_back(kAllModels);
    flags
        .AddOption("--model NAME", arms.model_names,
                   "The models, the one under test first (default: nipt and the simple baselines)")
        .RequireOneOf(model_choices);
    flags.AddSwitch("--ablations", arms.add_ablations,
                    "Add the first model without each of its stages");
    flags
        .AddOption("--sweep-m N", arms.attended_item_counts,
                   "Add the first model with these --attended-items")
        .RequireRange(1, kMaxAttendedItems);
    flags.AddSwitch("--compare-sources", arms.compare_sources,
                    "Add nipt with other source selections (default: with several sources, and no "
                    "--model or --source)");
  }

  void DeclareSplitFlags(Flags& flags) {
    SplitOptions& split = options_.split;
    flags
        .AddOption("--warm N", options_.warm_event_counts,
                   "Test users reveal N of their target items")
        .RequireRange(1, 1000);
    flags
        .AddOption("--split KIND", split_kind_,
                   "Hold out shared users at random (the default), or split by time")
        .RequireOneOf({"users", "time"});
    flags
        .AddOption("--hidden PERCENT", options_.holdout_percents,
                   "The percentages of shared users to hold out (default: 20)")
        .RequireRange(1, 99);
    flags.AddOption("--cut TIME", cutoff_value_,
                    "The cutoff of a split by time (default: after 80% of the target's events)");
    flags
        .AddOption("--seeds N", seed_count_,
                   "Number of repetitions, from --seed on (default: 3 for a random split)")
        .RequireRange(1, 100);
    flags
        .AddOption("--max-history N", split.max_history_length,
                   "Test users keep only their latest N events")
        .RequireRange(1, 1e9);
    flags.AddOption("--max-shared N", split.max_shared_user_count, "Train with only N shared users")
        .RequireRange(1, 1e9);
    flags.AddSwitch("--shuffle-sources", split.shuffle_sources,
                    "Permute the source histories among the users");
    flags.AddSwitch("--visitors", split.exclude_test_users,
                    "Exclude every event of the test users from training");
  }

  // Sets split_by_time and the cutoff time from --split and --cut.
  absl::Status ParseSplitKind() {
    if (!cutoff_value_.empty()) {
      const ParsedTime time = ParseTime(cutoff_value_);
      if (!time.day_first || time.day_first != time.month_first) {
        return InvalidArgumentError(
            "--cut {}: write a date as 2024-03-31, or give a number as in the files",
            cutoff_value_);
      }
      if (split_kind_ == "users") return InvalidArgumentError("--cut applies only to --split time");
      options_.split.cutoff_time = time.day_first;
    }
    options_.split_by_time = split_kind_ == "time" || !cutoff_value_.empty();
    if (options_.split_by_time && !options_.holdout_percents.empty()) {
      return InvalidArgumentError("--hidden does not apply to a split by time");
    }
    return absl::OkStatus();
  }

  bool UsesExternalSplit() const {
    return !options_.arms.external_lists_path.empty() || !split_directory_.empty();
  }

  absl::Status ValidateExternalSplit() const {
    if (!UsesExternalSplit()) return absl::OkStatus();
    if (options_.split.exclude_test_users || !options_.warm_event_counts.empty()) {
      return InvalidArgumentError(
          "--external and --write-split do not support --visitors or --warm");
    }
    const DomainSelection& domains = dataset_flags_.domain_selection();
    const bool has_one_target = domains.target_names.size() == 1 && !domains.all_targets;
    if (seed_count_ > 1 || options_.holdout_percents.size() > 1 || !has_one_target) {
      return InvalidArgumentError(
          "--external and --write-split apply to one split: give one target, --hidden and seed");
    }
    if (!split_directory_.empty() &&
        (!options_.arms.external_lists_path.empty() || !report_path_.empty())) {
      return InvalidArgumentError(
          "--write-split evaluates nothing, so it takes no --external or --report");
    }
    return absl::OkStatus();
  }

  // The data is not loaded yet, so this assumes that every domain has ratings.
  absl::Status ValidateModels() const {
    const ArmOptions& arms = options_.arms;
    const bool exclude_test_users = options_.split.exclude_test_users;
    const std::vector<std::string> names = ExpandModelNames(
        arms.model_names, exclude_test_users, {.in_target = true, .in_any_source = true});
    if ((arms.add_ablations || !arms.attended_item_counts.empty()) && names[0] != kDefaultModel &&
        names[0] != kPaperModel) {
      return InvalidArgumentError(
          "--ablations and --sweep-m need nipt or nipt-paper as the first --model");
    }
    if (exclude_test_users && !std::ranges::all_of(names, SupportsUnseenUsers)) {
      return InvalidArgumentError(
          "--visitors: only nipt and best-sellers can rank for users they were not trained on");
    }
    if (arms.compare_sources && names[0] != kDefaultModel) {
      return InvalidArgumentError("--compare-sources needs nipt as the first --model");
    }
    return model_flags_.ValidateForModels(names);
  }

  absl::Status RunExperiments() const {
    // Opened first, so that an invalid path fails before the experiments run.
    std::unique_ptr<AtomicFileWriter> report_file;
    if (!report_path_.empty()) {
      ASSIGN_OR_RETURN(report_file, AtomicFileWriter::Open(report_path_));
    }
    const ThreadPool thread_pool(model_flags_.thread_count());
    ResultPrinter observer(use_json_);
    ASSIGN_OR_RETURN(const EvaluatePipelineResult result,
                     RunEvaluatePipeline(options_, thread_pool, observer));
    if (report_file == nullptr) return absl::OkStatus();
    report_file->Write(
        FormatHtmlReport(result.experiments, result.domain_names, result.associations));
    return report_file->Commit();
  }

  absl::Status ExportSplit() const {
    const ThreadPool thread_pool(model_flags_.thread_count());
    StderrObserver observer;
    ASSIGN_OR_RETURN(const size_t test_user_count,
                     ExportEvaluationSplit(options_, split_directory_, thread_pool, observer));
    std::println(stderr,
                 "Train on {0}/train, list ten items for each of the {1} users in {0}/users.csv,\n"
                 "then run this again with --external FILE in place of --write-split.",
                 split_directory_, test_user_count);
    return absl::OkStatus();
  }

  DatasetFlags dataset_flags_;
  ModelFlags model_flags_;
  EvaluatePipelineOptions options_;
  std::string split_kind_;
  std::string cutoff_value_;
  int seed_count_ = 0;  // 0 selects the default.
  std::string split_directory_;
  std::string report_path_;
  bool use_json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeEvaluateCommand() { return std::make_unique<EvaluateCommand>(); }

}  // namespace bridgerec
