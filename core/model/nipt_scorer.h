#pragma once

#include <span>
#include <vector>

#include "core/base/ragged.h"
#include "core/dataset/event.h"
#include "core/model/attribution.h"
#include "core/model/forward_pass.h"
#include "core/model/inner_product_scorer.h"
#include "core/retrieval/hit.h"

namespace bridgerec {

struct Head;
struct ItemStatistics;
struct Model;
struct UserFeatures;

// Scores with the network's mapping of a history, the co-occurrence offsets and the warm start.
class NiptScorer final : public InnerProductScorer {
 public:
  // Runs the network of `head`, which must hold NiptParameters, on `user_features`. They describe
  // `history`, of which `target_history` is the part in the target domain. Keeps a reference to
  // `head` only. A history without positive events affects the ratings, but ranks best sellers.
  NiptScorer(const Head& head, const ItemStatistics& item_statistics, History history,
             const UserFeatures& user_features, History target_history = {});

  // Returns the attributions that Scorer describes; a neighbor item never appears. A contribution
  // is exact for the network with its generated weights and attention held constant. It includes a
  // co-occurrence offset only if a rule with at least kMinRuleSupport users joins the two items.
  Ragged<Attribution> ComputeAttributions(
      const Model& model, History history, std::span<const Hit> hits,
      const std::vector<bool>& explainable_item_mask) const override;

 private:
  ForwardActivations activations_;  // Its mapped_user_embeddings may be moved from.
};

}  // namespace bridgerec
