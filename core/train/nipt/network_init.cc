#include "core/train/nipt/network_init.h"

#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "core/features/user_features.h"
#include "core/math/matrix.h"
#include "core/train/nipt/hyperparameters.h"
#include "core/train/nipt/item_features.h"

namespace bridgerec {
namespace {

constexpr const auto& kParams = kNiptHyperparameters.network;

// How one weight matrix is initialized and optimized.
struct WeightSpec {
  const char* name;  // As in ForEachWeight.
  Index row_count;
  Index column_count;
  float initial_stddev;            // 0 for a matrix of zeros.
  AdamParameter::Options options;  // With penalties that are not yet scaled to the examples.
};

Index CountInputs(const FeatureLayout& layout) {
  return layout.embedding_width + layout.time_bucket_count + kActivityFeatureCount;
}

// Sets network.center and network.scale, which center every feature and bring the activity features
// to the magnitude of the others.
void FitStandardization(const Folds& folds, Index input_count, Network& network) {
  Eigen::RowVectorXd sum = Eigen::RowVectorXd::Zero(input_count);
  Eigen::RowVectorXd square_sum = sum;
  double count = 0;
  for (const Fold& fold : folds) {
    for (const Example& example : fold.training_examples) {
      sum += example.user_features.features.cast<double>();
      square_sum += example.user_features.features.cast<double>().cwiseAbs2();
      count += 1;
    }
  }
  network.center = (sum / count).cast<float>();
  const Vector variance = (square_sum / count - (sum / count).cwiseAbs2()).cast<float>();
  network.scale.setOnes(input_count);
  network.scale.tail(kActivityFeatureCount) =
      kParams.activity_stddev *
      variance.tail(kActivityFeatureCount).array().max(kParams.min_activity_variance).rsqrt();
}

// Attention starts uniform, with a key and a value that pass item embeddings through unchanged.
std::vector<WeightSpec> ListAttentionWeights(Index width, bool use_attention) {
  const float attention_factor = use_attention ? 1 : 0;
  const auto make_identity_options = [&](float gain) {
    return AdamParameter::Options{.learning_rate_multiplier = kParams.slow_learning_rate_multiplier,
                                  .l2_penalty = kParams.strong_l2_penalty,
                                  .gains = {{.length = width, .initial_value = gain}},
                                  .gain_learning_rate_multiplier = 0};
  };
  const AdamParameter::Options query{
      .learning_rate_multiplier = attention_factor * kParams.slow_learning_rate_multiplier,
      .l2_penalty = kParams.strong_l2_penalty,
      .gains = {{.length = width}},
      .gain_learning_rate_multiplier = attention_factor};
  const AdamParameter::Options neighbor_item_offset{
      .learning_rate_multiplier = 0,
      .gains = {{.length = 1,
                 .initial_value = attention_factor * kParams.initial_neighbor_item_offset}},
      .gain_learning_rate_multiplier = attention_factor};
  return {{"query", width, width, 0, query},
          {"key", width, width, 0, make_identity_options(std::sqrt(static_cast<float>(width)))},
          {"value", width, width, 0, make_identity_options(1)},
          {"borrowed_offset", 1, 1, 0, neighbor_item_offset}};
}

std::vector<WeightSpec> ListMetaNetworkWeights(const FeatureLayout& layout) {
  constexpr float kSlow = kParams.slow_learning_rate_multiplier;
  constexpr float kScale = kParams.generator_scale;
  constexpr float kGeneratorStddev = kParams.generator_initial_stddev * kScale;
  constexpr Index kUnitCount = kParams.meta_unit_count;
  const AdamParameter::Options generator{
      .learning_rate_multiplier = kSlow * kScale,
      .l2_penalty = kParams.strong_l2_penalty / (kScale * kScale)};
  const AdamParameter::Options mild{.learning_rate_multiplier = kSlow,
                                    .l2_penalty = kParams.mild_l2_penalty};
  const AdamParameter::Options strong{.learning_rate_multiplier = kSlow,
                                      .l2_penalty = kParams.strong_l2_penalty};
  const Index meta_input_count = layout.embedding_width + kActivityFeatureCount;
  const Index first_layer_size = kParams.mapping_unit_count * CountInputs(layout);
  const Index second_layer_size = kParams.mapping_unit_count * layout.width;
  return {{"meta_hidden.weights", meta_input_count, kUnitCount, kParams.initial_stddev, mild},
          {"meta_hidden.bias", 1, kUnitCount, 0, mild},
          {"meta_first.weights", kUnitCount, first_layer_size, kGeneratorStddev, generator},
          {"meta_first.bias", 1, first_layer_size, kParams.initial_stddev, mild},
          {"meta_second.weights", kUnitCount, second_layer_size, kGeneratorStddev, generator},
          {"meta_second.bias", 1, second_layer_size, 0, strong}};
}

std::vector<WeightSpec> ListLinearMapWeights(const FeatureLayout& layout) {
  constexpr float kGain = kParams.initial_shared_gain;
  const Index width = layout.embedding_width;
  // The gains match the user embedding with the item's embedding and audience, and the user's time
  // buckets with the item's.
  const AdamParameter::Options shared_weights{
      .l2_penalty = kParams.shared_l2_penalty,
      .gains = {{0, layout.embedding_offset, width, kGain},
                {0, layout.audience_offset, width, kGain},
                {width, layout.time_lift_offset, layout.time_bucket_count, kGain}},
      .gain_l2_penalty = kParams.gain_l2_penalty};
  const AdamParameter::Options skip{
      .learning_rate_multiplier = kParams.slow_learning_rate_multiplier,
      .l2_penalty = kParams.strong_l2_penalty,
      .gains = {{0, layout.embedding_offset, width, 0}, {0, layout.audience_offset, width, 0}},
      .gain_l2_penalty = kParams.gain_l2_penalty};
  // At the minimum of the penalties the score is log sales, which ranks best sellers.
  const AdamParameter::Options shared_bias{
      .l2_penalty = kParams.mild_l2_penalty,
      .gains = {{.column = layout.log_sales_offset,
                 .length = 1,
                 .initial_value = kParams.initial_sales_gain,
                 .prior_value = 1},
                {.column = layout.log_sales_offset + 1,
                 .length = 1,
                 .initial_value = kParams.initial_overlap_sales_gain}},
      .gain_l2_penalty = kParams.sales_gain_l2_penalty};
  return {{"shared.weights", CountInputs(layout), layout.width, 0, shared_weights},
          {"skip", width, layout.width, 0, skip},
          {"shared.bias", 1, layout.width, 0, shared_bias}};
}

}  // namespace

NetworkInit InitializeNetwork(const Folds& folds, float total_example_weight, bool use_attention,
                              RandomEngine& random) {
  const FeatureLayout& layout = folds.front().item_features->layout();
  NetworkInit init;
  FitStandardization(folds, CountInputs(layout), init.network);

  size_t example_count = 0;
  for (const Fold& fold : folds) example_count += fold.training_examples.size();
  const float regularization_scale =
      1 + kParams.regularization_user_count / static_cast<float>(example_count);

  // The order of the specs is the order of the random draws.
  std::vector<WeightSpec> specs = ListAttentionWeights(layout.embedding_width, use_attention);
  specs.append_range(ListMetaNetworkWeights(layout));
  specs.append_range(ListLinearMapWeights(layout));
  for (auto& [name, row_count, column_count, initial_stddev, options] : specs) {
    options.l2_penalty *= regularization_scale / total_example_weight;
    options.gain_l2_penalty *= regularization_scale / total_example_weight;
    Matrix values = initial_stddev > 0
                        ? SampleGaussianMatrix(row_count, column_count, initial_stddev, random)
                        : Matrix::Zero(row_count, column_count);
    init.parameters.emplace(name, AdamParameter(std::move(values), std::move(options)));
  }
  ForEachWeight(
      [&](const char* name, Matrix& weights) { init.parameters.at(name).WriteTo(weights); },
      init.network);
  return init;
}

}  // namespace bridgerec
