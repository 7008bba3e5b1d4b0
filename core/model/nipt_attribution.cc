#include "core/model/nipt_attribution.h"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <iterator>

#include "core/dataset/domain.h"
#include "core/dataset/item_index.h"
#include "core/features/user_features.h"
#include "core/math/matrix.h"
#include "core/model/forward_pass.h"
#include "core/model/head.h"
#include "core/model/model.h"
#include "core/model/network.h"
#include "core/model/warm_start.h"
#include "core/retrieval/quantized_index.h"

namespace bridgerec {
namespace {

// An attribution is dropped if the largest contribution is more than this many times its own.
constexpr float kMaxContributionRatio = 5;

// Returns a row for each event of `history`: its term of the sum FoldIn(embeddings, history).
Matrix ComputeFoldInTerms(const Matrix& embeddings, History history) {
  Matrix terms(history.size(), embeddings.cols());
  Vector sum = Vector::Zero(embeddings.cols());
  for (Index row = 0; row < terms.rows(); ++row) {
    terms.row(row) = history[row].weight * embeddings.row(history[row].item_index.value());
    sum += terms.row(row);
  }
  if (const float norm = sum.norm(); norm > 0) terms /= norm;
  return terms;
}

// Returns the vector in `index` of each of `hits`, and zeros for a cold item.
Matrix GatherItemVectors(const QuantizedIndex& index, std::span<const Hit> hits) {
  Matrix item_vectors = Matrix::Zero(std::ssize(hits), index.vectors().cols());
  for (Index row = 0; row < item_vectors.rows(); ++row) {
    if (hits[row].item_index.value() < index.size())
      item_vectors.row(row) = index.vectors().row(hits[row].item_index.value());
  }
  return item_vectors;
}

// Returns what each event of `history` (by row) adds to the product of the query with each of
// `item_vectors` (by column).
Matrix ComputeContributions(const Model& model, const Head& head, History history,
                            const ForwardActivations& activations, const Matrix& item_vectors) {
  const Network& network = head.nipt()->network;
  const Matrix& embeddings = model.item_statistics.embeddings;
  const Index embedding_width = network.embedding_width();
  const Index unit_count = network.mapping_unit_count();

  // Through the user embedding: the shared map, and the active units of the generated mapping.
  Matrix grad_hidden =
      GetGeneratedLayer(activations.second_layers, 0, unit_count) * item_vectors.transpose();
  for (Index unit = 0; unit < unit_count; ++unit) {
    if (activations.mapping_hidden(0, unit) <= 0) grad_hidden.row(unit).setZero();
  }
  Matrix grad_embedding =
      network.shared.weights.topRows(embedding_width) * item_vectors.transpose();
  grad_embedding.noalias() += GetGeneratedLayer(activations.first_layers, 0, unit_count)
                                  .leftCols(embedding_width)
                                  .transpose() *
                              grad_hidden;
  Matrix contributions = ComputeFoldInTerms(embeddings, history) * grad_embedding;

  // Through the attention layer and the skip connection.
  const Matrix grad_attended = network.value * Matrix(network.skip * item_vectors.transpose());
  const Index first_attended_row =
      std::ssize(history) - std::ssize(GetRecentEvents(history, model.attended_item_count));
  for (Index row = first_attended_row, attention_index = 0; row < contributions.rows(); ++row) {
    if (!history[row].is_positive()) continue;
    contributions.row(row).noalias() += activations.attention[0][attention_index++] *
                                        embeddings.row(history[row].item_index.value()) *
                                        grad_attended;
  }

  // Through the warm start. Events outside the target get weight 0, so that each keeps its row.
  std::vector<Event> target_events(history.begin(), history.end());
  for (Event& event : target_events) {
    if (!model.dataset.domains[head.domain_index].Contains(event.item_index)) event.weight = 0;
  }
  const WarmStart& warm_start = head.nipt()->warm_start;
  if (const float target_weight = SumWeights(target_events);
      warm_start.IsApplicable(target_weight)) {
    contributions *= warm_start.ComputeQueryGain(target_weight);
    contributions.noalias() += warm_start.ComputeHistoryGain(target_weight) *
                               ComputeFoldInTerms(embeddings, target_events) *
                               Matrix(warm_start.embedding_to_query * item_vectors.transpose());
  }
  return contributions;
}

// Appends a row with the largest of `candidates`, which it reorders, to `attributions`.
void AddTopAttributions(std::vector<Attribution>& candidates, Ragged<Attribution>& attributions) {
  const auto end = candidates.begin() + std::min(candidates.size(), kMaxAttributionCount);
  std::ranges::partial_sort(candidates, end, std::greater(), &Attribution::contribution);
  for (auto candidate = candidates.begin();
       candidate != end &&
       kMaxContributionRatio * candidate->contribution >= candidates[0].contribution;
       ++candidate) {
    attributions.values.push_back(*candidate);
  }
  attributions.EndRow();
}

}  // namespace

Ragged<Attribution> ComputeNiptAttributions(const Model& model, const Head& head, History history,
                                            const ForwardActivations& activations,
                                            std::span<const Hit> hits,
                                            const std::vector<bool>& explainable_item_mask) {
  const NiptParameters& nipt = *head.nipt();
  const std::vector<Event> input_events = FilterInputEvents(head, history);
  history = GetRecentEvents(input_events, kMaxFeatureEvents);
  const Matrix contributions = ComputeContributions(model, head, history, activations,
                                                    GatherItemVectors(head.ranking_index, hits));

  const Domain& target = model.dataset.domains[head.domain_index];
  const size_t target_event_count = std::ranges::count_if(
      history, [&](const Event& event) { return target.Contains(event.item_index); });
  Ragged<Attribution> attributions;
  std::vector<Attribution> candidates;
  for (Index column = 0; column < contributions.cols(); ++column) {
    const DomainItemIndex recommended_item = hits[column].item_index;
    candidates.clear();
    for (Index row = 0; row < contributions.rows(); ++row) {
      const Event& event = history[row];
      if (!event.is_positive() || !explainable_item_mask[event.item_index.value()]) continue;
      Attribution candidate{event.item_index, contributions(row, column),
                            nipt.rules.FindRule(event.item_index, recommended_item)};
      if (candidate.rule != nullptr) {
        candidate.contribution +=
            nipt.cooccurrence.ComputeEventScoreOffset(event, recommended_item, history.size()) +
            nipt.warm_start.cooccurrence.ComputeEventScoreOffset(event, recommended_item,
                                                                 target_event_count);
      }
      if (candidate.contribution > 0) candidates.push_back(candidate);
    }
    AddTopAttributions(candidates, attributions);
  }
  return attributions;
}

}  // namespace bridgerec
