#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/base/ragged.h"
#include "core/dataset/event.h"
#include "core/dataset/item_index.h"
#include "core/model/attribution.h"
#include "core/retrieval/hit.h"
#include "core/retrieval/item_mask.h"
#include "core/retrieval/top_k_search.h"

namespace bridgerec {

struct Head;
struct Model;

// Scores the items of one target domain for one user. Validation, evaluation, the command line and
// the server all score through this interface. An `item_index` beyond the head's items is a cold
// item, which has no events and scores 0. The head must outlive the scorer. Const methods are
// thread-safe.
class Scorer {
 public:
  Scorer(const Scorer&) = delete;
  Scorer& operator=(const Scorer&) = delete;
  virtual ~Scorer() = default;

  // Returns false if the scores are those of the best sellers.
  virtual bool is_personalized() const = 0;

  // The vector that multiplies the item vectors, valid as long as the scorer. Empty unless
  // is_personalized().
  virtual std::span<const float> query() const = 0;

  // Multiplies the part of each score that depends on the user by `factor`, and leaves the item's
  // prior and the predicted ratings unchanged. No search may be in progress.
  virtual void ScalePersonalScore(float factor) = 0;

  // Returns a search, not yet run, for the best `count` items by Score among those of `item_mask`
  // that rank after `cursor`. `item_mask` must cover the head's items. The scorer must outlive the
  // search.
  virtual TopKSearch CreateSearch(size_t count, ItemMask item_mask,
                                  std::optional<Hit> cursor) const = 0;

  // Runs CreateSearch(count, item_mask, cursor) and returns its hits, best first.
  std::vector<Hit> FindTopItems(size_t count, ItemMask item_mask,
                                std::optional<Hit> cursor = std::nullopt) const;

  // Prefetches the memory that Score and PredictRating read for `item_index`.
  virtual void Prefetch(DomainItemIndex item_index) const = 0;

  // Returns the score of `item_index`, with the same bits as in a search.
  virtual float Score(DomainItemIndex item_index) const = 0;

  // Returns the rating of `item_index` on the unit scale, not clamped. nullopt or a cold item gets
  // that of an average item. The head's rating_head must not be empty.
  virtual float PredictRating(std::optional<DomainItemIndex> item_index) const = 0;

  // Returns a row for each of `hits` with at most kMaxAttributionCount items of `history` that
  // raised its score most, largest first. `model` and `history` must be those of this scorer. Only
  // items in `explainable_item_mask`, which is by ItemIndex, appear. The default returns empty
  // rows.
  virtual Ragged<Attribution> ComputeAttributions(
      const Model& model, History history, std::span<const Hit> hits,
      const std::vector<bool>& explainable_item_mask) const;

 protected:
  Scorer() = default;
};

// Returns the history that CreateScorer scores: `merged_history` or, if that is empty, the stored
// history of `user_index`. The result is a view of `merged_history` or of `model`.
History SelectHistory(const Model& model, std::optional<uint32_t> user_index,
                      History merged_history);

// Returns the scorer of a user for `head`, which is one of model.heads; never null. `user_index` is
// the user's index in model.dataset if they are stored. `merged_history` is their whole history if
// the stored one is absent or incomplete, and otherwise empty; the scorer does not keep it.
//
// NIPT uses SelectHistory, and gives equal histories equal scores. It ignores events outside
// head.input_item_mask. A baseline uses only `user_index`. Without usable input the result ranks
// best sellers. `model` must outlive the result. Thread-safe.
std::unique_ptr<Scorer> CreateScorer(const Model& model, const Head& head,
                                     std::optional<uint32_t> user_index,
                                     History merged_history = {});

}  // namespace bridgerec
