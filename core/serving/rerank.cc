#include "core/serving/rerank.h"

#include <utility>
#include <vector>

#include "core/model/scorer.h"
#include "core/serving/query.h"

namespace bridgerec {
namespace {

// On a product page similarity matters more, and popularity less, than in a user's list.
constexpr float kSimilarItemsScoreScale = 3;

}  // namespace

void AdjustScores(const Query& query, Scorer& scorer) {
  if (query.user.ordering == Ordering::kSimilar) scorer.ScalePersonalScore(kSimilarItemsScoreScale);
}

std::vector<Hit> RerankCandidates(TopKSearch&& search) { return std::move(search).Finish(); }

}  // namespace bridgerec
