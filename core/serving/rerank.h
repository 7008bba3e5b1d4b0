#pragma once

// Stage 4 of serving: the ranking policy on top of the model's scores. It has two steps. A rule
// that changes an item's score belongs in AdjustScores, which runs before the scan so that the scan
// still finds the exact top k. RerankCandidates runs after it. A page token is the last hit
// of its page, so a rule that departs from RanksBefore order also needs another kind of token.

#include <vector>

#include "core/retrieval/hit.h"
#include "core/retrieval/top_k_search.h"

namespace bridgerec {

struct Query;
class Scorer;

// Applies the score adjustments of `query` to `scorer`: Ordering::kSimilar weights the personal
// part of each score above popularity. Call it once, before PrepareSearch.
void AdjustScores(const Query& query, Scorer& scorer);

// Returns the candidates that RetrieveCandidates left in `search`, in their final order: by
// descending float score, then by ascending item index.
std::vector<Hit> RerankCandidates(TopKSearch&& search);

}  // namespace bridgerec
