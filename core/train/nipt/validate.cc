#include "core/train/nipt/validate.h"

#include <cstddef>
#include <optional>
#include <vector>

#include <absl/status/status.h>

#include "core/base/status.h"
#include "core/dataset/domain.h"
#include "core/dataset/event.h"
#include "core/dataset/item_index.h"
#include "core/math/matrix.h"
#include "core/metrics/evaluate_model.h"
#include "core/metrics/metrics.h"
#include "core/metrics/validation_record.h"
#include "core/model/head.h"
#include "core/model/nipt_scorer.h"
#include "core/retrieval/hit.h"
#include "core/retrieval/item_mask.h"
#include "core/retrieval/quantized_index.h"
#include "core/retrieval/top_k_search.h"
#include "core/train/nipt/export_head.h"

namespace bridgerec {
namespace {

// Returns the kListLength items with the highest `sales`, best first.
absl::StatusOr<std::vector<DomainItemIndex>> FindBestSellers(const Vector& sales) {
  ASSIGN_OR_RETURN(const QuantizedIndex index,
                   QuantizedIndex::Build(Matrix(sales.size(), 0), sales));
  std::vector<DomainItemIndex> best_sellers;
  for (const Hit& hit : TopKSearch(index, {}, kListLength, ItemMask(index.size())).Finish())
    best_sellers.push_back(hit.item_index);
  return best_sellers;
}

}  // namespace

absl::StatusOr<v1::Validation> ValidateHead(const TrainContext& context,
                                            const OverlapUsers& overlap, const Fold& fold,
                                            const FittedHead& fitted,
                                            const std::optional<RatingBiases>& biases) {
  const Domain& target = *overlap.target;
  Head head;
  RETURN_IF_ERROR(ExportColdStart(context, fitted, *fold.item_features, biases, head));
  ASSIGN_OR_RETURN(const std::vector<DomainItemIndex> best_sellers,
                   FindBestSellers(fold.item_features->sales()));

  const size_t user_count = fold.validation_examples.size();
  std::vector<MetricAccumulator> model_metrics(user_count);
  std::vector<MetricAccumulator> baseline_metrics(user_count);
  const auto evaluate_example = [&](size_t index) -> absl::Status {
    const Example& example = fold.validation_examples[index];
    const DomainHistory ground_truth = overlap.target_histories[example.overlap_index];
    const NiptScorer scorer(head, *fold.item_statistics,
                            overlap.source_histories[example.overlap_index], example.user_features);
    ASSIGN_OR_RETURN(const UserEvaluation evaluation, EvaluateUser(scorer, target, ground_truth));
    model_metrics[index] = evaluation.metrics;
    baseline_metrics[index].AddRanking(best_sellers, ground_truth);
    for (const DomainEvent& event : ground_truth) {
      if (!event.is_rated()) continue;
      baseline_metrics[index].AddRating(biases->GetItemMean(event.item_index), event.rating,
                                        *target.scale);
    }
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(context.thread_pool.ParallelForWithStatus(user_count, evaluate_example));
  return MakeValidationRecord(overlap, model_metrics, baseline_metrics);
}

}  // namespace bridgerec
