#pragma once

#include <cstddef>
#include <vector>

#include "core/base/ragged.h"
#include "core/dataset/event.h"
#include "core/dataset/item_index.h"
#include "core/math/matrix.h"

namespace bridgerec {

// The number of a user's most recent events, in the sources and in the target, that are counted for
// co-occurrence or looked up in it.
inline constexpr size_t kMaxCooccurrenceEvents = 200;
// The strength up to which the first of CooccurrenceModel's terms is nearly linear.
inline constexpr float kCooccurrenceStrengthScale = 10;
// These two standardize the log of the history length in the third term.
inline constexpr float kLogLengthCenter = 2;
inline constexpr float kLogLengthScale = 3;

// A target item, and how much more often than by chance it occurs with an item or a history.
struct RelatedItem {
  DomainItemIndex item_index;
  float strength = 0;
};

// Sorts `related_items` by item and merges the entries of each item by adding their strengths. The
// sums do not depend on the input order. Thread-safe.
void MergeRelatedItems(std::vector<RelatedItem>& related_items);

// Associations between single items, such as a film and its soundtrack. An embedding of a few dozen
// dimensions cannot represent them, so they add a sparse offset to the network's score. Const
// methods are thread-safe.
struct CooccurrenceModel {
  using Terms = Eigen::Vector3f;

  Ragged<RelatedItem> related_items;  // By ItemIndex; no rows if the model is not used.
  Vector weights;                     // One for each of the Terms.

  // Returns the target items related to the positive events among the last kMaxCooccurrenceEvents
  // of `history`, in order of item. Each strength is a weighted sum over those events.
  std::vector<RelatedItem> LookUpRelatedItems(History history) const;

  // Returns LookUpRelatedItems(history), with each strength replaced by its score offset.
  std::vector<RelatedItem> ComputeScoreOffsets(History history) const;

  // Returns the score offset that `event` alone gives `item_index` in a history of `history_length`
  // events, or 0 if the items are not related.
  float ComputeEventScoreOffset(const Event& event, DomainItemIndex item_index,
                                size_t history_length) const;

  // Returns the terms whose product with `weights` is a score offset. Each is logarithmic in
  // `strength`. `history_length` must be positive.
  static Terms ComputeTerms(float strength, size_t history_length);
};

}  // namespace bridgerec
