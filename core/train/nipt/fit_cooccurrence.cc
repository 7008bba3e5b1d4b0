#include "core/train/nipt/fit_cooccurrence.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <span>
#include <vector>

#include "core/math/random.h"
#include "core/train/nipt/hyperparameters.h"

namespace bridgerec {
namespace {

constexpr const auto& kParams = kNiptHyperparameters.cooccurrence;

}  // namespace

OffsetExample MakeCooccurrenceExample(const RankingExample& example,
                                      std::span<const RelatedItem> related_items,
                                      size_t history_length, const ItemFeatures& item_features,
                                      const ItemSample& sample) {
  const float total_weight = item_features.SumRepeatedItemWeights(example.ground_truth);
  OffsetExample result{.weight = std::sqrt(total_weight)};
  if (total_weight == 0 || related_items.empty()) return result;
  const Vector logits = example.query * sample.vectors.transpose() - sample.log_q;
  const float log_normalizer =
      logits.maxCoeff() + std::log((logits.array() - logits.maxCoeff()).exp().sum());
  for (const auto& [item_index, strength] : related_items) {
    const CooccurrenceModel::Terms terms =
        CooccurrenceModel::ComputeTerms(strength, history_length);
    const auto event =
        std::ranges::find(example.ground_truth, item_index, &DomainEvent::item_index);
    float score = example.query.dot(item_features.vectors().row(item_index.value()));
    if (event != example.ground_truth.end()) {
      score = example.query.dot(
          item_features.ComputeLeaveOneOutFeatures(example.overlap_index, *event));
      result.target_terms += terms * event->weight / total_weight;
    }
    const float mass = std::exp(std::min(score - log_normalizer, 0.0F));
    result.items.push_back({mass, terms});
    result.remaining_mass -= mass;
  }
  result.remaining_mass = std::max(result.remaining_mass, kParams.min_remaining_mass);
  return result;
}

Vector FitCooccurrenceWeights(const TrainContext& context, const OverlapUsers& overlap,
                              const Folds& folds, const MappedUsers& mapped_users) {
  std::vector<OffsetExample> examples;
  RandomEngine random = MakeRandomEngine(context.options.seed, RandomStream::kCooccurrence);
  Index first_row = 0;  // Of the fold in mapped_users.
  for (const Fold& fold : folds) {
    const ItemSample sample =
        ItemSampler(*fold.item_features).SampleItems(kParams.sampled_item_count, random);
    const size_t first_example = examples.size();
    const size_t example_count =
        std::min(fold.training_examples.size(), kParams.max_examples_per_fold);
    examples.resize(first_example + example_count);
    context.thread_pool.ParallelFor(example_count, [&](size_t index) {
      const size_t overlap_index = fold.training_examples[index].overlap_index;
      const History history = overlap.source_histories[overlap_index];
      const RankingExample example{
          .overlap_index = overlap_index,
          .query = mapped_users.mean + mapped_users.centered.row(first_row + index),
          .ground_truth = overlap.target_histories[overlap_index]};
      examples[first_example + index] =
          MakeCooccurrenceExample(example, fold.cooccurrence.LookUpRelatedItems(history),
                                  history.size(), *fold.item_features, sample);
    });
    first_row += std::ssize(fold.training_examples);
  }
  return FitOffsetWeights(examples);
}

}  // namespace bridgerec
