#include "core/train/nipt/export_head.h"

#include <optional>
#include <utility>

#include "core/base/status.h"
#include "core/dataset/dataset.h"
#include "core/math/matrix.h"
#include "core/metrics/overlap_users.h"
#include "core/model/warm_start.h"
#include "core/retrieval/quantized_index.h"
#include "core/train/nipt/compress.h"
#include "core/train/nipt/fit_warm_start.h"
#include "core/train/nipt/holdout_policy.h"
#include "core/train/nipt/mine_cooccurrences.h"
#include "core/train/nipt/trend.h"

namespace bridgerec {

absl::Status ExportColdStart(const TrainContext& context, const FittedHead& fitted,
                             const ItemFeatures& item_features,
                             const std::optional<RatingBiases>& biases, Head& head) {
  const OverlapUsers& overlap = item_features.overlap();
  const HoldoutPolicy holdout_policy = item_features.holdout_policy();
  NiptParameters& parameters = *head.nipt();
  CompressedModel compressed = CompressModel(
      fitted.network, fitted.mapped_users, item_features.vectors(),
      item_features.ComputeImportance(), context.options.served_width, context.thread_pool);
  parameters.network = std::move(compressed.network);

  const Vector trend = context.options.recency * ComputeSalesTrend(overlap, holdout_policy);
  compressed.priors += trend;
  ASSIGN_OR_RETURN(head.ranking_index, QuantizedIndex::Build(std::move(compressed.item_vectors),
                                                             std::move(compressed.priors)));
  const Vector& sales = item_features.sales();
  ASSIGN_OR_RETURN(
      head.best_seller_index,
      QuantizedIndex::Build(Matrix(sales.size(), 0), sales.array().log1p() + trend.array()));

  if (context.options.use_cooccurrence) {
    const auto is_included = [&](const OverlapUser& user) {
      return holdout_policy == HoldoutPolicy::kIncludeValidationUsers || !user.is_validation;
    };
    parameters.cooccurrence = {
        .related_items = MineSourceCooccurrences(context, overlap, is_included),
        .weights = fitted.cooccurrence_weights};
  }
  if (biases) {
    head.rating_head = fitted.rating_head;
    head.rating_head.item_rating_features = biases->ComputeItemRatingFeatures();
  }
  return absl::OkStatus();
}

absl::Status ExportHead(const TrainContext& context, const FittedHead& fitted,
                        const ItemStatistics& item_statistics, Head& head) {
  const Dataset& dataset = context.dataset;
  const Domain& target = dataset.domains[head.domain_index];
  const OverlapUsers overlap = FindOverlapUsers(dataset, target, head.input_item_mask);
  const ItemFeatures item_features(overlap, item_statistics,
                                   HoldoutPolicy::kIncludeValidationUsers);
  RETURN_IF_ERROR(ExportColdStart(context, fitted, item_features,
                                  FitTargetBiases(dataset, target, {}, item_statistics.embeddings),
                                  head));

  WarmStart& warm_start = head.nipt()->warm_start;
  warm_start = fitted.warm_start;
  warm_start.embedding_to_query = FitEmbeddingToQueryMap(
      item_features.vectors().leftCols(context.options.embedding_width),
      head.ranking_index.vectors(), item_features.ComputeImportance(), context.thread_pool);
  if (context.options.use_cooccurrence)
    warm_start.cooccurrence.related_items = MineTargetCooccurrences(context, overlap, {});
  return absl::OkStatus();
}

}  // namespace bridgerec
