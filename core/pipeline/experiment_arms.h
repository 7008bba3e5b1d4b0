#pragma once

#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "core/dataset/dataset.h"
#include "core/dataset/domain.h"
#include "core/evaluation/experiment.h"
#include "core/metrics/split.h"
#include "core/train/common/train_options.h"

namespace bridgerec {

// In ArmOptions::model_names, stands for every model that the data can train.
inline constexpr const char* kAllModels = "all";

// The models and variants to compare. The first model is the one under test.
struct ArmOptions {
  // Names in kModelSpecs, or kAllModels. If empty, selects nipt and the baselines without matrix
  // factorization that the data can train.
  std::vector<std::string> model_names;
  TrainOptions training;  // For every arm, which replaces `model`.

  bool add_ablations = false;  // Adds the first model without each of its stages.
  // Adds the first model with each of these as its attended_item_count.
  std::vector<int> attended_item_counts;
  // Adds the variants of MakeSourceArms if there are over two domains. They are also added by
  // default, unless there are named models or sources, external lists, or warm events.
  bool compare_sources = false;
  std::string external_lists_path;  // If not empty, adds an external system's ranked lists.
};

// Which domains have ratings.
struct RatingAvailability {
  bool in_target = true;
  bool in_any_source = true;
};

// Returns true if the model `model_name` can rank for a user who was not in its training data.
bool SupportsUnseenUsers(const std::string& model_name);

// Returns `model_names` without duplicates, and with kAllModels or an empty list expanded to the
// models that `ratings` can train and, if `exclude_test_users`, that support unseen users. A model
// that is named explicitly is always kept; an unknown name is dropped.
std::vector<std::string> ExpandModelNames(const std::vector<std::string>& model_names,
                                          bool exclude_test_users, RatingAvailability ratings);

// Returns the arms of `options` for `target`, a domain of `dataset`, under `split_options`: the
// models, the variants of the first, and any external lists. Returns InvalidArgument if
// options.model_names has only unknown names.
absl::StatusOr<std::vector<ExperimentArm>> BuildExperimentArms(const ArmOptions& options,
                                                               const Dataset& dataset,
                                                               const Domain& target,
                                                               const SplitOptions& split_options);

}  // namespace bridgerec
