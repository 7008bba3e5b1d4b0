#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "core/dataset/event.h"
#include "core/math/matrix.h"
#include "core/model/cooccurrence_model.h"
#include "core/model/item_rules.h"
#include "core/model/network.h"
#include "core/model/rating_head.h"
#include "core/model/warm_start.h"
#include "core/retrieval/quantized_index.h"

namespace bridgerec {

struct Dataset;

// The parameters that map any history to a query. A default-constructed one has only empty arrays,
// and a trained one has a nonempty network.center.
struct NiptParameters {
  Network network;
  CooccurrenceModel cooccurrence;
  WarmStart warm_start;
  ItemRules rules;
};

// The parameters of a baseline, which can personalize for stored users only.
struct BaselineParameters {
  // By user index: the query, then the user's coefficients for RatingHead::PredictRating. Empty for
  // the best sellers baseline.
  Matrix user_factors;
};

// The part of a model that serves one target domain. Const methods are thread-safe.
struct Head {
  uint32_t domain_index = 0;                    // Of the target.
  std::vector<uint32_t> source_domain_indexes;  // The other domains whose events are inputs.
  std::variant<NiptParameters, BaselineParameters> parameters;
  QuantizedIndex ranking_index;
  QuantizedIndex best_seller_index;   // Has priors only.
  RatingHead rating_head;             // Empty if the target has no ratings.
  std::vector<bool> input_item_mask;  // The result of BuildInputItemMask. Not stored.

  bool is_baseline() const { return std::holds_alternative<BaselineParameters>(parameters); }

  // The parameters of each kind, as const as the head. Null if the head is of the other kind.
  auto* nipt(this auto& self) { return std::get_if<NiptParameters>(&self.parameters); }
  auto* baseline(this auto& self) { return std::get_if<BaselineParameters>(&self.parameters); }
};

// Returns a mask by ItemIndex that is true for the items of the target and of the source domains.
std::vector<bool> BuildInputItemMask(const Dataset& dataset, uint32_t target_domain_index,
                                     std::vector<uint32_t> source_domain_indexes);

// Returns true if the item of every event of `history` is in head.input_item_mask.
bool AreAllEventsInMask(const Head& head, History history);

// Returns the events of `history` whose items are in head.input_item_mask, in order.
std::vector<Event> FilterInputEvents(const Head& head, History history);

}  // namespace bridgerec
