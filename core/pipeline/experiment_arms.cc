#include "core/pipeline/experiment_arms.h"

#include <algorithm>
#include <format>

#include "core/base/status.h"
#include "core/base/string_util.h"
#include "core/evaluation/source_arms.h"
#include "core/train/common/model_names.h"

namespace bridgerec {
namespace {

bool CanEvaluate(const std::string& model_name, bool exclude_test_users,
                 RatingAvailability ratings) {
  if (SupportsUnseenUsers(model_name)) return true;
  if (exclude_test_users || !ratings.in_target) return false;
  return ratings.in_any_source ||
         GetRatingRequirement(model_name) == RatingRequirement::kTargetRatings;
}

RatingAvailability GetRatingAvailability(const Dataset& dataset, const Domain& target) {
  const auto is_rated_source = [&](const Domain& domain) {
    return &domain != &target && domain.scale.has_value();
  };
  return {.in_target = target.scale.has_value(),
          .in_any_source = std::ranges::any_of(dataset.domains, is_rated_source)};
}

// Returns the ablations of `base_arm`, its sweep over m, and its variant without warm events.
std::vector<ExperimentArm> BuildVariants(const ArmOptions& options, const ExperimentArm& base_arm,
                                         bool has_warm_events) {
  std::vector<ExperimentArm> variants;
  const auto add_variant = [&](const std::string& label) -> ExperimentArm& {
    return variants.emplace_back(ExperimentArm{.name = std::format("{}, {}", base_arm.name, label),
                                               .train_options = base_arm.train_options,
                                               .is_baseline = false});
  };
  if (options.add_ablations) {
    add_variant("no supplementing").train_options.use_supplementing = false;
    add_variant("no attention").train_options.use_attention = false;
    if (base_arm.name == kDefaultModel) {
      add_variant("no links").train_options.use_cooccurrence = false;
    }
  }
  for (const int item_count : options.attended_item_counts) {
    add_variant(std::format("m = {}", item_count)).train_options.attended_item_count = item_count;
  }
  if (has_warm_events) add_variant("without the revealed items").use_warm_events = false;
  return variants;
}

}  // namespace

bool SupportsUnseenUsers(const std::string& model_name) {
  return GetRatingRequirement(model_name) == RatingRequirement::kNone;
}

std::vector<std::string> ExpandModelNames(const std::vector<std::string>& model_names,
                                          bool exclude_test_users, RatingAvailability ratings) {
  const bool is_default = model_names.empty();
  std::vector<std::string> expanded_names;
  for (const std::string& requested_name :
       is_default ? std::vector<std::string>{kAllModels} : model_names) {
    for (const std::string& name : ListModelNames()) {
      const bool is_selected = requested_name == kAllModels
                                   ? CanEvaluate(name, exclude_test_users, ratings) &&
                                         !(is_default && UsesMatrixFactorization(name))
                                   : requested_name == name;
      if (is_selected && !std::ranges::contains(expanded_names, name)) {
        expanded_names.push_back(name);
      }
    }
  }
  return expanded_names;
}

absl::StatusOr<std::vector<ExperimentArm>> BuildExperimentArms(const ArmOptions& options,
                                                               const Dataset& dataset,
                                                               const Domain& target,
                                                               const SplitOptions& split_options) {
  std::vector<ExperimentArm> arms;
  for (const std::string& name :
       ExpandModelNames(options.model_names, split_options.exclude_test_users,
                        GetRatingAvailability(dataset, target))) {
    arms.push_back({.name = name, .train_options = options.training});
    arms.back().train_options.model = name;
  }
  if (arms.empty()) {
    return InvalidArgumentError("model_names ({}) has no known model",
                                JoinStrings(options.model_names, ", "));
  }
  const ExperimentArm base_arm = arms.front();
  const bool has_warm_events = split_options.warm_event_count > 0;
  arms.append_range(BuildVariants(options, base_arm, has_warm_events));

  const bool compares_by_default = options.model_names.empty() &&
                                   options.external_lists_path.empty() && !has_warm_events &&
                                   base_arm.train_options.has_automatic_sources();
  if ((options.compare_sources || compares_by_default) && dataset.domains.size() > 2) {
    arms.append_range(MakeSourceArms(base_arm, dataset.domains.size() - 1));
  }
  if (!options.external_lists_path.empty()) {
    arms.push_back({.name = "external", .external_lists_path = options.external_lists_path});
  }
  return arms;
}

}  // namespace bridgerec
