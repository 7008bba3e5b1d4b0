#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "core/dataset/item_index.h"
#include "core/math/matrix.h"
#include "core/model/cooccurrence_model.h"
#include "core/model/scorer.h"
#include "core/retrieval/hit.h"
#include "core/retrieval/item_mask.h"
#include "core/retrieval/top_k_search.h"

namespace bridgerec {

class QuantizedIndex;
struct Head;

// The common base of the scorers whose score is  prior + query . item vector + sparse offset.  A
// subclass supplies the user's terms from its constructor; without them it ranks best sellers.
class InnerProductScorer : public Scorer {
 public:
  bool is_personalized() const final;
  std::span<const float> query() const final { return AsSpan(query_); }
  void ScalePersonalScore(float factor) final;
  TopKSearch CreateSearch(size_t count, ItemMask item_mask, std::optional<Hit> cursor) const final;
  void Prefetch(DomainItemIndex item_index) const final;
  float Score(DomainItemIndex item_index) const final;
  float PredictRating(std::optional<DomainItemIndex> item_index) const final;

 protected:
  // Keeps a reference to `head`.
  explicit InnerProductScorer(const Head& head);

  const Head& head() const { return *head_; }

  // Switches from best sellers to the head's ranking_index. `query` ranks and `rating_query` gives
  // the affinity for ratings; each has one row. `score_offsets` is in order of item, and each
  // strength is added to that item's score.
  void SetQuery(Matrix query, Matrix rating_query, std::vector<RelatedItem> score_offsets);

  // Sets the user's `coefficients` for RatingHead::PredictRating. Required if the head has ratings.
  void SetRatingCoefficients(Vector coefficients);

 private:
  const Head* head_;
  const QuantizedIndex* index_;
  Matrix query_;
  Matrix rating_query_;
  std::vector<RelatedItem> score_offsets_;
  Vector rating_coefficients_;
};

}  // namespace bridgerec
