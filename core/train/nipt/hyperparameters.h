#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

// The constants of NIPT's training, grouped by stage; TrainOptions has those that a caller sets. A
// "shrinkage" is a pseudo-count that pulls an estimate toward its prior.
//
// Each ForEachField calls visit(name, field) for every field. The manifest stores a value as
// "group.field", so the names are stable. record_hyperparameters.cc does not compile if a field is
// missing from its list.

namespace bridgerec {

// The truncated SVD of the user-item matrix.
struct EmbeddingHyperparameters {
  int iterations = 8;             // Of subspace iteration from a random basis.
  int refinement_iterations = 2;  // From the basis of another embedding.
  int oversampling_width = 16;    // Extra directions, so that the last ones kept have converged.
  // Each user and item is weighted by (sum of event weights + offset) ^ exponent.
  float user_damping_offset = 1;
  float user_damping_exponent = -0.38F;
  float item_damping_offset = 8;
  float item_damping_exponent = -0.5F;
  // The extra factor on users of several domains, who show which directions transfer.
  float cross_domain_user_weight = 1.5F;
  float norm_shrinkage = 1;  // An embedding's norm is count / (count + norm_shrinkage).

  constexpr void ForEachField(const auto& visit) const {
    visit("iterations", iterations);
    visit("refinement_iterations", refinement_iterations);
    visit("oversampling_width", oversampling_width);
    visit("user_damping_offset", user_damping_offset);
    visit("user_damping_exponent", user_damping_exponent);
    visit("item_damping_offset", item_damping_offset);
    visit("item_damping_exponent", item_damping_exponent);
    visit("cross_domain_user_weight", cross_domain_user_weight);
    visit("norm_shrinkage", norm_shrinkage);
  }
};

// The folds and their examples.
struct CrossFittingHyperparameters {
  size_t max_examples_per_fold = 10'000;  // The network is small, and more no longer change it.
  size_t search_batch_size = 256;         // Users in one search for neighbors.

  constexpr void ForEachField(const auto& visit) const {
    visit("max_examples_per_fold", max_examples_per_fold);
    visit("search_batch_size", search_batch_size);
  }
};

// The counted item vectors.
struct ItemFeatureHyperparameters {
  size_t max_time_bucket_count = 12;
  float time_lift_shrinkage = 3;       // Toward the time distribution of the whole target.
  float time_lift_gain = 0.3F;         // The factor on the log of the lift in each time bucket.
  float user_weight_exponent = -0.5F;  // Of a user's target weight, in the weight of each event.
  float audience_shrinkage = 3;        // Toward the mean user embedding.
  // An item has another user if its sales exceed one event's weight by this factor.
  float repeated_item_ratio = 1.001F;
  float importance_smoothing = 1;  // Added to an item's sales in least-squares fits over items.

  constexpr void ForEachField(const auto& visit) const {
    visit("max_time_bucket_count", max_time_bucket_count);
    visit("time_lift_shrinkage", time_lift_shrinkage);
    visit("time_lift_gain", time_lift_gain);
    visit("user_weight_exponent", user_weight_exponent);
    visit("audience_shrinkage", audience_shrinkage);
    visit("repeated_item_ratio", repeated_item_ratio);
    visit("importance_smoothing", importance_smoothing);
  }
};

// The network's layer sizes, initial weights and regularization.
struct NetworkHyperparameters {
  ptrdiff_t meta_unit_count = 8;
  ptrdiff_t mapping_unit_count = 8;
  float activity_stddev = 0.3F;         // Of the activity features after standardization.
  float min_activity_variance = 0.01F;  // Bounds the factor of that standardization.
  float initial_stddev = 0.3F;          // Of the meta-network's and the mapping's first layers.
  // Generated weights are small offsets from their bias, the mapping that all users share. This
  // factor scales the initial values and the steps of the layers that generate them.
  float generator_scale = 0.2F;
  float generator_initial_stddev = 0.01F;      // Before generator_scale.
  float initial_neighbor_item_offset = -1.5F;  // Of a neighbor item's attention logit.
  float initial_shared_gain = 2;               // Between matching user and item features.
  float initial_sales_gain = 0.6F;             // On log sales.
  float initial_overlap_sales_gain = 0.4F;     // On log sales to shared users.
  float slow_learning_rate_multiplier = 0.3F;  // Of every matrix outside the shared map.
  float mild_l2_penalty = 2;                   // On the first layers and the shared map's bias.
  float shared_l2_penalty = 6;                 // On the shared map's weights.
  float strong_l2_penalty = 20;                // On every other matrix.
  float gain_l2_penalty = 0.1F;                // On the gains of the shared and skip maps.
  float sales_gain_l2_penalty = 10;            // On the two gains on log sales.
  // The penalties double at this many examples, and grow further below it.
  float regularization_user_count = 2000;

  constexpr void ForEachField(const auto& visit) const {
    visit("meta_unit_count", meta_unit_count);
    visit("mapping_unit_count", mapping_unit_count);
    visit("activity_stddev", activity_stddev);
    visit("min_activity_variance", min_activity_variance);
    visit("initial_stddev", initial_stddev);
    visit("generator_scale", generator_scale);
    visit("generator_initial_stddev", generator_initial_stddev);
    visit("initial_neighbor_item_offset", initial_neighbor_item_offset);
    visit("initial_shared_gain", initial_shared_gain);
    visit("initial_sales_gain", initial_sales_gain);
    visit("initial_overlap_sales_gain", initial_overlap_sales_gain);
    visit("slow_learning_rate_multiplier", slow_learning_rate_multiplier);
    visit("mild_l2_penalty", mild_l2_penalty);
    visit("shared_l2_penalty", shared_l2_penalty);
    visit("strong_l2_penalty", strong_l2_penalty);
    visit("gain_l2_penalty", gain_l2_penalty);
    visit("sales_gain_l2_penalty", sales_gain_l2_penalty);
    visit("regularization_user_count", regularization_user_count);
  }
};

// The gradient descent on the network.
struct BridgeHyperparameters {
  ptrdiff_t batch_size_per_fold = 64;
  ptrdiff_t sampled_item_count = 512;
  // The lowest logit relative to a user's highest. It avoids denormal numbers, which are very slow.
  float min_logit = -40;
  size_t inference_batch_size = 128;  // Users in one forward pass of the trained network.

  constexpr void ForEachField(const auto& visit) const {
    visit("batch_size_per_fold", batch_size_per_fold);
    visit("sampled_item_count", sampled_item_count);
    visit("min_logit", min_logit);
    visit("inference_batch_size", inference_batch_size);
  }
};

// The mining of related items, and the examples to which their weights are fitted.
struct CooccurrenceHyperparameters {
  size_t max_related_item_count = 12;  // For each item.
  uint32_t min_user_count = 2;         // Of a related pair.
  // Of a user's antecedent event count, in the weight of each of their pairs.
  float user_weight_exponent = -0.3F;
  float count_discount = 0.7F;    // Subtracted from a pair's user count, to allow for chance.
  float strength_smoothing = 30;  // Added to an item's total pair weight, the denominator.
  float ratio_smoothing = 1;      // Added to the observed and expected weights that rank pairs.
  size_t max_examples_per_fold = 2000;
  ptrdiff_t sampled_item_count = 1024;
  float min_remaining_mass = 0.01F;  // The lower bound of OffsetExample::remaining_mass.

  constexpr void ForEachField(const auto& visit) const {
    visit("max_related_item_count", max_related_item_count);
    visit("min_user_count", min_user_count);
    visit("user_weight_exponent", user_weight_exponent);
    visit("count_discount", count_discount);
    visit("strength_smoothing", strength_smoothing);
    visit("ratio_smoothing", ratio_smoothing);
    visit("max_examples_per_fold", max_examples_per_fold);
    visit("sampled_item_count", sampled_item_count);
    visit("min_remaining_mass", min_remaining_mass);
  }
};

// Newton's method for the weights of the co-occurrence and warm start offsets.
struct OffsetHyperparameters {
  int max_step_count = 10;
  float l2_penalty = 3;
  double max_step_norm = 0.3;  // The loss is exponential in the weights, so a long step overshoots.
  double tolerance = 1e-3;     // A step with a smaller norm is the last.

  constexpr void ForEachField(const auto& visit) const {
    visit("max_step_count", max_step_count);
    visit("l2_penalty", l2_penalty);
    visit("max_step_norm", max_step_norm);
    visit("tolerance", tolerance);
  }
};

// The examples to which the warm start is fitted.
struct WarmStartHyperparameters {
  // Any but kValidationFold, which has too few examples without its validation users.
  int fold_index = 1;
  size_t max_example_count = 1500;
  ptrdiff_t sampled_item_count = 256;
  std::array<size_t, 5> input_event_counts = {1, 2, 3, 5, 10};  // Each example draws one.
  float remaining_mass = 1e-6F;  // OffsetExample::remaining_mass when every item has an offset.

  constexpr void ForEachField(const auto& visit) const {
    visit("fold_index", fold_index);
    visit("max_example_count", max_example_count);
    visit("sampled_item_count", sampled_item_count);
    visit("input_event_counts", input_event_counts);
    visit("remaining_mass", remaining_mass);
  }
};

// RatingBiases and its item rating features.
struct RatingBiasHyperparameters {
  int iterations = 4;         // Of alternating between user and item biases.
  float default_mean = 0.5F;  // Without ratings.
  float user_shrinkage = 5;
  float item_shrinkage = 4;
  float weak_item_shrinkage = 1;  // With the next, for the item's other two bias features.
  float strong_item_shrinkage = 16;
  float deviation_shrinkage = 4;  // For the feature of the item's mean rating.
  float baseline_shrinkage = 5;   // For the item mean that validation compares with.
  float log_count_gain = 0.3F;    // The count feature is gain * log(1 + count) - offset.
  float log_count_offset = 0.6F;
  float similar_item_l2_penalty = 10;  // Of the regression of biases on embeddings.
  float similar_item_gain = 12;        // The factor on the feature of that regression.

  constexpr void ForEachField(const auto& visit) const {
    visit("iterations", iterations);
    visit("default_mean", default_mean);
    visit("user_shrinkage", user_shrinkage);
    visit("item_shrinkage", item_shrinkage);
    visit("weak_item_shrinkage", weak_item_shrinkage);
    visit("strong_item_shrinkage", strong_item_shrinkage);
    visit("deviation_shrinkage", deviation_shrinkage);
    visit("baseline_shrinkage", baseline_shrinkage);
    visit("log_count_gain", log_count_gain);
    visit("log_count_offset", log_count_offset);
    visit("similar_item_l2_penalty", similar_item_l2_penalty);
    visit("similar_item_gain", similar_item_gain);
  }
};

// The ridge regression of the rating head.
struct RatingHeadHyperparameters {
  double l2_penalty = 100;
  double user_bias_l2_penalty = 1000;
  // The penalties double at this many examples, and grow further below it.
  double regularization_user_count = 300;
  // The offset that one user's ratings share counts as at most this many ratings.
  double random_effect_shrinkage = 300;
  size_t batch_size = 256;  // Examples in one partial sum of the normal equations.

  constexpr void ForEachField(const auto& visit) const {
    visit("l2_penalty", l2_penalty);
    visit("user_bias_l2_penalty", user_bias_l2_penalty);
    visit("regularization_user_count", regularization_user_count);
    visit("random_effect_shrinkage", random_effect_shrinkage);
    visit("batch_size", batch_size);
  }
};

// The sales trend in an item's prior.
struct TrendHyperparameters {
  // An event counts half once this fraction of the target's events has come after it.
  float half_life = 1.0F / 3;
  float shrinkage = 5;

  constexpr void ForEachField(const auto& visit) const {
    visit("half_life", half_life);
    visit("shrinkage", shrinkage);
  }
};

// The association rules that attributions cite.
struct RuleHyperparameters {
  size_t max_rules_per_item = 64;

  constexpr void ForEachField(const auto& visit) const {
    visit("max_rules_per_item", max_rules_per_item);
  }
};

// The neighbor pool.
struct NeighborHyperparameters {
  size_t max_pool_size = 10'000;  // FAISS builds an HNSW graph slowly.

  constexpr void ForEachField(const auto& visit) const { visit("max_pool_size", max_pool_size); }
};

// Every group.
struct NiptHyperparameters {
  EmbeddingHyperparameters embedding;
  CrossFittingHyperparameters cross_fitting;
  ItemFeatureHyperparameters item_features;
  NetworkHyperparameters network;
  BridgeHyperparameters bridge;
  CooccurrenceHyperparameters cooccurrence;
  OffsetHyperparameters offsets;
  WarmStartHyperparameters warm_start;
  RatingBiasHyperparameters rating_biases;
  RatingHeadHyperparameters rating_head;
  TrendHyperparameters trend;
  RuleHyperparameters rules;
  NeighborHyperparameters neighbors;

  constexpr void ForEachField(const auto& visit) const {
    visit("embedding", embedding);
    visit("cross_fitting", cross_fitting);
    visit("item_features", item_features);
    visit("network", network);
    visit("bridge", bridge);
    visit("cooccurrence", cooccurrence);
    visit("offsets", offsets);
    visit("warm_start", warm_start);
    visit("rating_biases", rating_biases);
    visit("rating_head", rating_head);
    visit("trend", trend);
    visit("rules", rules);
    visit("neighbors", neighbors);
  }
};

inline constexpr NiptHyperparameters kNiptHyperparameters;

}  // namespace bridgerec
