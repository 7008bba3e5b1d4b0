#include "core/model/inner_product_scorer.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "core/model/head.h"
#include "core/model/rating_head.h"
#include "core/retrieval/quantized_index.h"

namespace bridgerec {

InnerProductScorer::InnerProductScorer(const Head& head)
    : head_(&head), index_(&head.best_seller_index) {}

void InnerProductScorer::SetQuery(Matrix query, Matrix rating_query,
                                  std::vector<RelatedItem> score_offsets) {
  index_ = &head_->ranking_index;
  query_ = std::move(query);
  rating_query_ = std::move(rating_query);
  score_offsets_ = std::move(score_offsets);
}

void InnerProductScorer::SetRatingCoefficients(Vector coefficients) {
  rating_coefficients_ = std::move(coefficients);
}

bool InnerProductScorer::is_personalized() const { return index_ == &head_->ranking_index; }

void InnerProductScorer::ScalePersonalScore(float factor) {
  query_ *= factor;
  for (RelatedItem& offset : score_offsets_) offset.strength *= factor;
}

TopKSearch InnerProductScorer::CreateSearch(size_t count, ItemMask item_mask,
                                            std::optional<Hit> cursor) const {
  TopKSearch search(*index_, query(), count, std::move(item_mask), cursor);
  // Cold items all score 0, so only the first `count` after the cursor can be in the result.
  auto next_cold_index = static_cast<uint32_t>(index_->size());
  if (cursor && cursor->score == 0)
    next_cold_index = std::max(next_cold_index, cursor->item_index.value() + 1);
  for (size_t cold_item_count = 0; cold_item_count < count; ++cold_item_count) {
    const std::optional<DomainItemIndex> cold_item =
        search.item_mask().FindNextItem(DomainItemIndex(next_cold_index));
    if (!cold_item) break;
    search.Push({0, *cold_item});
    next_cold_index = cold_item->value() + 1;
  }
  for (const RelatedItem& offset : score_offsets_)
    search.AddScoreOffset(offset.item_index, offset.strength);
  return search;
}

void InnerProductScorer::Prefetch(DomainItemIndex item_index) const {
  if (item_index.value() >= index_->size()) return;
  index_->Prefetch(item_index);
  if (!head_->rating_head.empty())
    PrefetchRow(head_->rating_head.item_rating_features, item_index.value());
}

float InnerProductScorer::Score(DomainItemIndex item_index) const {
  if (item_index.value() >= index_->size()) return 0;
  const float score = index_->Score(query(), item_index);
  const auto offset =
      std::ranges::lower_bound(score_offsets_, item_index, {}, &RelatedItem::item_index);
  const bool has_offset = offset != score_offsets_.end() && offset->item_index == item_index;
  return has_offset ? score + offset->strength : score;
}

float InnerProductScorer::PredictRating(std::optional<DomainItemIndex> item_index) const {
  if (!item_index || item_index->value() >= index_->size())
    return head_->rating_head.PredictRating(rating_coefficients_, std::nullopt, 0);
  // The prior is the average user's score, so the remainder is specific to this user.
  const float affinity =
      index_->Score(AsSpan(rating_query_), *item_index) - index_->priors()[item_index->value()];
  return head_->rating_head.PredictRating(rating_coefficients_, item_index, affinity);
}

}  // namespace bridgerec
