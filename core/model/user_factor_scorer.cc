#include "core/model/user_factor_scorer.h"

#include "core/math/matrix.h"
#include "core/model/head.h"

namespace bridgerec {

UserFactorScorer::UserFactorScorer(const Head& head, uint32_t user_index)
    : InnerProductScorer(head) {
  const auto factors = head.baseline()->user_factors.row(user_index);
  const auto user_query = factors.head(head.ranking_index.vectors().cols());
  SetQuery(user_query, /*rating_query=*/user_query, /*score_offsets=*/{});
  SetRatingCoefficients(factors.tail(head.rating_head.weights.cols()));
}

}  // namespace bridgerec
