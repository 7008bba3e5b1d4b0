#include "core/model/best_seller_scorer.h"

#include "core/features/item_statistics.h"
#include "core/features/user_rating_features.h"
#include "core/model/head.h"

namespace bridgerec {

BestSellerScorer::BestSellerScorer(const Head& head) : InnerProductScorer(head) {
  if (head.rating_head.empty()) return;
  SetRatingCoefficients(head.rating_head.ComputeUserCoefficients(
      ComputeUserRatingFeatures(/*item_statistics=*/{}, /*history=*/{})));
}

}  // namespace bridgerec
