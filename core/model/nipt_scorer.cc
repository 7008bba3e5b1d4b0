#include "core/model/nipt_scorer.h"

#include <array>
#include <utility>

#include "core/features/item_statistics.h"
#include "core/features/user_features.h"
#include "core/features/user_rating_features.h"
#include "core/math/matrix.h"
#include "core/model/cooccurrence_model.h"
#include "core/model/head.h"
#include "core/model/nipt_attribution.h"
#include "core/model/warm_start.h"

namespace bridgerec {
namespace {

// Adds the correction for `target_history` to the one-row `query` and to `score_offsets`.
void ApplyWarmStart(const WarmStart& warm_start, const Matrix& item_embeddings,
                    History target_history, Matrix& query,
                    std::vector<RelatedItem>& score_offsets) {
  const float target_weight = SumWeights(target_history);
  if (!warm_start.IsApplicable(target_weight)) return;
  query *= warm_start.ComputeQueryGain(target_weight);
  query.row(0).noalias() += Vector(warm_start.ComputeHistoryGain(target_weight) *
                                   FoldIn(item_embeddings, target_history)) *
                            warm_start.embedding_to_query;
  const std::vector<RelatedItem> target_offsets =
      warm_start.cooccurrence.ComputeScoreOffsets(target_history);
  score_offsets.append_range(target_offsets);
  MergeRelatedItems(score_offsets);
}

}  // namespace

NiptScorer::NiptScorer(const Head& head, const ItemStatistics& item_statistics, History history,
                       const UserFeatures& user_features, History target_history)
    : InnerProductScorer(head),
      activations_(RunForwardPass(head.nipt()->network, std::array{&user_features})) {
  // Negative feedback alone shows how a user rates, but not which items they would choose.
  if (SumWeights(history) != 0) {
    const NiptParameters& nipt = *head.nipt();
    Matrix ranking_query = activations_.mapped_user_embeddings;
    std::vector<RelatedItem> score_offsets = nipt.cooccurrence.ComputeScoreOffsets(history);
    ApplyWarmStart(nipt.warm_start, item_statistics.embeddings, target_history, ranking_query,
                   score_offsets);
    // The rating head is fitted to the query without the warm start.
    SetQuery(std::move(ranking_query), std::move(activations_.mapped_user_embeddings),
             std::move(score_offsets));
  }
  if (head.rating_head.empty()) return;
  Vector coefficients =
      head.rating_head.ComputeUserCoefficients(ComputeUserRatingFeatures(item_statistics, history));
  coefficients[0] += head.rating_head.user_bias_weights.dot(activations_.inputs.row(0));
  SetRatingCoefficients(std::move(coefficients));
}

Ragged<Attribution> NiptScorer::ComputeAttributions(
    const Model& model, History history, std::span<const Hit> hits,
    const std::vector<bool>& explainable_item_mask) const {
  if (!is_personalized() || hits.empty())
    return InnerProductScorer::ComputeAttributions(model, history, hits, explainable_item_mask);
  return ComputeNiptAttributions(model, head(), history, activations_, hits, explainable_item_mask);
}

}  // namespace bridgerec
