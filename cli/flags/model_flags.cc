#include "cli/flags/model_flags.h"

#include <algorithm>

#include "core/base/status.h"
#include "core/train/common/model_names.h"

namespace bridgerec {

void ModelFlags::Declare(Flags& flags) {
  flags.AddOption("--seed N", options_.seed, "The same data and seed give the same model")
      .RequireRange(0, 1e19);
  flags.AddOption("--learning-rate X", options_.learning_rate, "Adam's step size for nipt")
      .RequireRange(1e-9, 1e30);
  flags
      .AddOption("--recency X", options_.recency,
                 "The extra weight of recent sales; 0 weights all sales equally")
      .RequireRange(0, 4);
  flags
      .AddOption("--attended-items N", options_.attended_item_count,
                 "m: the length to which neighbor items supplement a history")
      .RequireRange(1, kMaxAttendedItems);
  flags.AddSwitch("--no-supplementing", disable_supplementing_,
                  "Add no neighbor items to a history");
  flags.AddSwitch("--no-attention", disable_attention_, "Weight a history's items equally");
  flags.AddSwitch("--no-links", disable_cooccurrence_, "Use no item-to-item co-occurrence scores");
  flags.AddOption("--base NAME", factorization_name_, "The matrix factorization of a baseline")
      .RequireOneOf({"mf", "gmf"});
  flags.AddThreadsOption(thread_count_);
}

absl::Status ModelFlags::ValidateForModels(const std::vector<std::string>& model_names) const {
  const TrainOptions defaults;
  const bool has_nipt = std::ranges::contains(model_names, kDefaultModel);
  if (!has_nipt && (disable_cooccurrence_ || options_.recency != defaults.recency ||
                    options_.learning_rate != defaults.learning_rate)) {
    return InvalidArgumentError(
        "--no-links, --recency and --learning-rate apply only to --model nipt");
  }
  if (!has_nipt && !std::ranges::contains(model_names, kPaperModel) &&
      (disable_supplementing_ || disable_attention_ ||
       options_.attended_item_count != defaults.attended_item_count)) {
    return InvalidArgumentError(
        "--no-supplementing, --no-attention and --attended-items apply only to nipt and "
        "nipt-paper");
  }
  if (BuildTrainOptions().use_gmf && std::ranges::none_of(model_names, UsesMatrixFactorization)) {
    return InvalidArgumentError(
        "--base applies only to a --model that factorizes ratings, such as emcdr");
  }
  return absl::OkStatus();
}

TrainOptions ModelFlags::BuildTrainOptions() const {
  TrainOptions options = options_;
  options.use_supplementing = !disable_supplementing_;
  options.use_attention = !disable_attention_;
  options.use_cooccurrence = !disable_cooccurrence_;
  options.use_gmf = factorization_name_ == "gmf";
  return options;
}

}  // namespace bridgerec
