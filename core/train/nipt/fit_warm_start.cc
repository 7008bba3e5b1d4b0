#include "core/train/nipt/fit_warm_start.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <span>
#include <vector>

#include "core/dataset/domain.h"
#include "core/dataset/event.h"
#include "core/dataset/item_index.h"
#include "core/features/user_features.h"
#include "core/math/linear_algebra.h"
#include "core/math/random.h"
#include "core/model/cooccurrence_model.h"
#include "core/model/forward_pass.h"
#include "core/model/supplementing.h"
#include "core/train/nipt/fit_cooccurrence.h"
#include "core/train/nipt/fit_offsets.h"
#include "core/train/nipt/hyperparameters.h"
#include "core/train/nipt/item_features.h"
#include "core/train/nipt/item_sampler.h"
#include "core/train/nipt/mine_cooccurrences.h"

namespace bridgerec {
namespace {

constexpr const auto& kParams = kNiptHyperparameters.warm_start;

// A shared user whose positive target events are split into inputs and ground truth.
struct WarmStartExample {
  size_t overlap_index = 0;
  std::vector<Event> input_events;
  std::vector<DomainEvent> ground_truth;
  Vector centered_query;  // The network's output minus its mean.
  // The FoldIn of input_events, in the embedding columns of an item's features.
  Vector target_history_embedding;

  bool HasInputItem(ItemIndex item_index) const {
    return std::ranges::contains(input_events, item_index, &Event::item_index);
  }
};

// Returns an example, without its two vectors, for each training user of `fold` with at least two
// positive target events, up to max_example_count.
std::vector<WarmStartExample> SplitTargetEvents(const OverlapUsers& overlap, const Fold& fold,
                                                RandomEngine& random) {
  const auto& input_counts = kParams.input_event_counts;
  std::vector<WarmStartExample> examples;
  for (const Example& fold_example : fold.training_examples) {
    if (examples.size() == kParams.max_example_count) break;
    std::vector<DomainEvent> events;
    std::ranges::copy_if(overlap.target_histories[fold_example.overlap_index],
                         std::back_inserter(events), &DomainEvent::is_positive);
    if (events.size() < 2) continue;
    std::ranges::shuffle(events, random);
    const size_t input_count =
        std::min(input_counts[random() % input_counts.size()], events.size() - 1);
    WarmStartExample& example = examples.emplace_back(fold_example.overlap_index);
    for (const DomainEvent& event : std::span(events).first(input_count))
      example.input_events.push_back(
          event.WithItemIndex(overlap.target->ToItemIndex(event.item_index)));
    example.ground_truth.assign_range(std::span(events).subspan(input_count));
  }
  return examples;
}

// Sets the centered_query and the target_history_embedding of `example`.
void EmbedExample(const OverlapUsers& overlap, const Fold& fold, const Network& network,
                  const Vector& mean_user, size_t attended_item_count, WarmStartExample& example) {
  std::vector<Event> history = example.input_events;
  history.append_range(overlap.source_histories[example.overlap_index]);
  SortHistory(history);
  const UserFeatures user_features = ComputeUserFeatures(
      *fold.item_statistics, history, SupplementHistory(history, {}, {}, attended_item_count));
  example.centered_query =
      RunForwardPass(network, std::array{&user_features}).mapped_user_embeddings - mean_user;
  const FeatureLayout& layout = fold.item_features->layout();
  example.target_history_embedding.setZero(layout.width);
  example.target_history_embedding.segment(layout.embedding_offset, layout.embedding_width) =
      FoldIn(fold.item_statistics->embeddings, example.input_events);
}

// Returns `example` reduced to the offsets of WarmStart::ComputeTerms on the items of `sample`.
OffsetExample MakeAffinityExample(const WarmStartExample& example, const Domain& target,
                                  const Vector& mean_user, const ItemFeatures& item_features,
                                  const ItemSample& sample) {
  const float total_weight = item_features.SumRepeatedItemWeights(example.ground_truth);
  const float input_weight = SumWeights(example.input_events);
  OffsetExample result{.weight = std::sqrt(total_weight), .remaining_mass = kParams.remaining_mass};
  const auto compute_terms = [&](const auto& item_vector) {
    return WarmStart::ComputeTerms(example.target_history_embedding.dot(item_vector),
                                   example.centered_query.dot(item_vector), input_weight);
  };
  for (const DomainEvent& event : example.ground_truth) {
    if (item_features.SumRepeatedItemWeights({&event, 1}) == 0) continue;
    result.target_terms +=
        compute_terms(item_features.ComputeLeaveOneOutFeatures(example.overlap_index, event)) *
        event.weight / total_weight;
  }
  const Vector logits =
      Vector(mean_user + example.centered_query) * sample.vectors.transpose() - sample.log_q;
  const Vector masses = (logits.array() - logits.maxCoeff()).exp();
  for (Index row = 0; row < masses.size(); ++row) {
    if (example.HasInputItem(target.ToItemIndex(sample.item_indexes[row]))) continue;
    result.items.push_back({masses[row], compute_terms(sample.vectors.row(row))});
  }
  return result;
}

}  // namespace

WarmStart FitWarmStart(const TrainContext& context, const OverlapUsers& overlap, const Fold& fold,
                       const Network& network, const Vector& mean_user) {
  const Domain& target = *overlap.target;
  const ItemFeatures& item_features = *fold.item_features;
  RandomEngine random = MakeRandomEngine(context.options.seed, RandomStream::kWarmStart);
  std::vector<WarmStartExample> examples = SplitTargetEvents(overlap, fold, random);
  const ItemSample sample =
      ItemSampler(item_features).SampleItems(kParams.sampled_item_count, random);
  std::vector<OffsetExample> offset_examples(examples.size());
  context.thread_pool.ParallelFor(examples.size(), [&](size_t index) {
    WarmStartExample& example = examples[index];
    EmbedExample(overlap, fold, network, mean_user, context.options.attended_item_count, example);
    offset_examples[index] = MakeAffinityExample(example, target, mean_user, item_features, sample);
  });
  WarmStart warm_start{.weights = FitOffsetWeights(offset_examples)};
  if (!context.options.use_cooccurrence) return warm_start;

  const CooccurrenceModel cooccurrence{
      MineTargetCooccurrences(context, overlap, overlap.BuildFoldMask(fold.fold_index))};
  context.thread_pool.ParallelFor(examples.size(), [&](size_t index) {
    const WarmStartExample& example = examples[index];
    const float input_weight = SumWeights(example.input_events);
    std::vector<RelatedItem> related_items = cooccurrence.LookUpRelatedItems(example.input_events);
    std::erase_if(related_items, [&](const RelatedItem& related_item) {
      return example.HasInputItem(target.ToItemIndex(related_item.item_index));
    });
    const RankingExample ranking_example{
        .overlap_index = example.overlap_index,
        .query = mean_user + warm_start.ComputeQueryGain(input_weight) * example.centered_query +
                 warm_start.ComputeHistoryGain(input_weight) * example.target_history_embedding,
        .ground_truth = example.ground_truth};
    offset_examples[index] = MakeCooccurrenceExample(
        ranking_example, related_items, example.input_events.size(), item_features, sample);
  });
  warm_start.cooccurrence.weights = FitOffsetWeights(offset_examples);
  return warm_start;
}

Matrix FitEmbeddingToQueryMap(const Matrix& embeddings, const Matrix& item_vectors,
                              const Vector& item_importance, const ThreadPool& thread_pool) {
  const Matrix weighted_vectors = item_importance.asDiagonal() * item_vectors;
  const MatrixD inverse_root =
      EigenDecomposition(ComputeCrossProduct(weighted_vectors, item_vectors, thread_pool))
          .ScaleVectors(-0.5);
  return (ComputeCrossProduct(embeddings, weighted_vectors, thread_pool) * inverse_root *
          inverse_root.transpose())
      .cast<float>();
}

}  // namespace bridgerec
