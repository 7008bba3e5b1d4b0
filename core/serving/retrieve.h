#pragma once

// Stage 3 of serving: scans the target for the best candidates. Filters become a mask that applies
// inside the scan, so a page is exact and full however many items they reject.

#include <optional>
#include <span>

#include "bridgerec/v1/recommendation.pb.h"
#include "core/retrieval/hit.h"
#include "core/retrieval/item_mask.h"
#include "core/retrieval/top_k_search.h"
#include "core/serving/query.h"

namespace bridgerec {

class DomainCatalogIndex;
struct ScoringContext;

// Returns the items of `target` that pass `filter`. Adds the categories of `filter` that no item
// has to `unrecognized`, and ignores unknown item ids.
ItemMask BuildFilterMask(const DomainCatalogIndex& target, const ItemFilter& filter,
                         v1::Unrecognized& unrecognized);

// Returns a search, not yet run, for the best query.page_size + 1 eligible items that rank after
// `cursor`; the extra one shows whether another page follows. context.scorer must outlive the
// result. Updates `unrecognized` like BuildFilterMask.
TopKSearch PrepareSearch(const Query& query, const ScoringContext& context,
                         std::optional<Hit> cursor, v1::Unrecognized& unrecognized);

// Runs `searches` in one shared pass over the items. Each then holds its candidates, unordered.
inline void RetrieveCandidates(std::span<TopKSearch* const> searches) {
  TopKSearch::ScanBatch(searches);
}

}  // namespace bridgerec
