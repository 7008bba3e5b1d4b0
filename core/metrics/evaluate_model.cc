#include "core/metrics/evaluate_model.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <format>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include <absl/status/status.h>

#include "core/base/status.h"
#include "core/model/head.h"
#include "core/model/model.h"
#include "core/model/scorer.h"
#include "core/retrieval/hit.h"
#include "core/retrieval/item_mask.h"

namespace bridgerec {
namespace {

absl::Status MakeNotFiniteError(std::string_view value_name, const Domain& target) {
  return absl::InternalError(
      std::format("the model gave a {} for {} that is not finite", value_name, target.name));
}

// Returns the scorer of `test_user` of `dataset`, from their stored history if that is complete.
std::unique_ptr<Scorer> CreateTestUserScorer(const Model& model, const Dataset& dataset,
                                             const TestUser& test_user, bool use_warm_events) {
  const std::optional<uint32_t> stored_user_index =
      model.dataset.user_ids.Find(dataset.user_ids[test_user.user_index]);
  const bool has_warm_input = use_warm_events && !test_user.warm_events.empty();
  std::vector<Event> merged_history;
  if (!stored_user_index || has_warm_input) {
    merged_history = test_user.history;
    if (has_warm_input) merged_history.append_range(test_user.warm_events);
    SortHistory(merged_history);
  }
  return CreateScorer(model, model.heads.front(), stored_user_index, merged_history);
}

}  // namespace

absl::StatusOr<UserEvaluation> EvaluateUser(const Scorer& scorer, const Domain& target,
                                            DomainHistory ground_truth, History excluded_events) {
  if (!std::ranges::all_of(scorer.query(), [](float value) { return std::isfinite(value); }))
    return MakeNotFiniteError("query", target);
  ItemMask item_mask(target.size());
  for (const Event& event : excluded_events)
    item_mask.Exclude(*target.ToDomainItemIndex(event.item_index));
  UserEvaluation evaluation;
  for (const Hit& hit : scorer.FindTopItems(kListLength, std::move(item_mask))) {
    if (!std::isfinite(hit.score)) return MakeNotFiniteError("score", target);
    evaluation.ranked_items.push_back(hit.item_index);
  }
  evaluation.metrics.AddRanking(evaluation.ranked_items, ground_truth);
  for (const DomainEvent& event : ground_truth) {
    if (!event.is_rated() || !target.scale) continue;
    const bool is_known_item = event.item_index.value() < target.size();
    const float predicted_rating =
        scorer.PredictRating(is_known_item ? std::optional(event.item_index) : std::nullopt);
    if (!std::isfinite(predicted_rating)) return MakeNotFiniteError("rating", target);
    evaluation.metrics.AddRating(predicted_rating, event.rating, *target.scale);
  }
  return evaluation;
}

absl::StatusOr<std::vector<UserEvaluation>> EvaluateModel(const Model& model,
                                                          const Dataset& dataset,
                                                          const Split& split,
                                                          const ThreadPool& thread_pool,
                                                          bool use_warm_events) {
  const Domain& target = model.dataset.domains[model.heads.front().domain_index];
  std::vector<UserEvaluation> evaluations(split.test_users.size());
  const auto evaluate_test_user = [&](size_t i) -> absl::Status {
    const TestUser& test_user = split.test_users[i];
    const std::unique_ptr<Scorer> scorer =
        CreateTestUserScorer(model, dataset, test_user, use_warm_events);
    ASSIGN_OR_RETURN(evaluations[i],
                     EvaluateUser(*scorer, target, test_user.ground_truth, test_user.warm_events));
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(thread_pool.ParallelForWithStatus(evaluations.size(), evaluate_test_user));
  return evaluations;
}

}  // namespace bridgerec
