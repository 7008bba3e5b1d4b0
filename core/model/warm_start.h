#pragma once

#include "core/math/matrix.h"
#include "core/model/cooccurrence_model.h"

namespace bridgerec {

// The summed event weight at which a user's target history has a confidence of one half.
inline constexpr float kWarmStartShrinkage = 3;
// The factors on the first two of WarmStart's terms, which scale them to about the size of the
// third.
inline constexpr float kHistoryAffinityScale = 3;
inline constexpr float kConfidentAffinityScale = 6;

// The correction for a user's events in the target domain; the network is trained on users without
// any. It rescales the query and adds the target history embedding, which is the FoldIn of those
// events. Each `target_weight` is their SumWeights. Const methods are thread-safe.
struct WarmStart {
  using Terms = Eigen::Vector3f;

  // Maps an embedding to a query whose products with the item vectors approximate those of the
  // embedding with the item embeddings.
  Matrix embedding_to_query;
  Vector weights;                  // One for each of the Terms; empty without a warm start.
  CooccurrenceModel cooccurrence;  // Between items of the target.

  // Returns the terms whose product with `weights` is added to an item's score. `history_affinity`
  // and `query_affinity` are the item's products with the target history embedding and the query.
  static Terms ComputeTerms(float history_affinity, float query_affinity, float target_weight) {
    const float confidence = target_weight / (target_weight + kWarmStartShrinkage);
    return {kHistoryAffinityScale * history_affinity,
            kConfidentAffinityScale * confidence * history_affinity, confidence * query_affinity};
  }

  // Returns true if the correction applies: it was trained, and `target_weight` is positive.
  bool IsApplicable(float target_weight) const { return target_weight > 0 && weights.size() > 0; }

  // Returns the factor on the target history embedding. Requires IsApplicable(target_weight).
  float ComputeHistoryGain(float target_weight) const {
    return ComputeTerms(1, 0, target_weight).dot(weights.head<3>());
  }

  // Returns the factor on the query. Requires IsApplicable(target_weight).
  float ComputeQueryGain(float target_weight) const {
    return 1 + ComputeTerms(0, 1, target_weight).dot(weights.head<3>());
  }
};

}  // namespace bridgerec
