#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "core/train/common/model_names.h"

namespace bridgerec {

// The upper limit of TrainOptions::attended_item_count.
inline constexpr int kMaxAttendedItems = 200;

// What to train. With the dataset and the targets, it determines the model.
struct TrainOptions {
  std::string model = kDefaultModel;  // A name in kModelSpecs.
  uint64_t seed = 0;

  // The names of the source domains. If empty, nipt selects them and a baseline uses all domains.
  std::vector<std::string> sources;

  // For nipt and nipt-paper.
  int attended_item_count = 20;  // m in the paper.
  bool use_supplementing = true;
  bool use_attention = true;

  // For nipt only.
  bool use_cooccurrence = true;
  bool mine_rules = true;      // The association rules of explanations. Changes no score.
  bool run_validation = true;  // The metrics of TrainingRecord.validation. Changes no score.
  float recency = 0.5F;        // The weight of an item's sales trend in its prior.
  int embedding_width = 56;    // A multiple of kBf16Lanes.
  int served_width = 64;       // Item vectors are compressed to this width after training.
  int step_count = 150;
  float learning_rate = 0.02F;

  // For the baselines that factorize ratings: generalized matrix factorization instead of MF.
  bool use_gmf = false;

  // Returns true if `sources` names no domain.
  bool has_automatic_sources() const { return sources.empty(); }

  // Returns true if the domain `domain_name`, in its exact spelling, may be a source.
  bool AllowsSource(const std::string& domain_name) const {
    return sources.empty() || std::ranges::contains(sources, domain_name);
  }
};

}  // namespace bridgerec
