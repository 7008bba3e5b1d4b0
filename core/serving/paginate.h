#pragma once

// Stage 5 of serving: cuts a ranked list into pages. A page token holds the last hit of a page, and
// is valid only for the same model version, target domain, ordering and user history.

#include <optional>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "core/retrieval/hit.h"

namespace bridgerec {

struct Query;
struct ScoringContext;

struct Page {
  std::vector<Hit> hits;
  std::string next_page_token;  // Empty on the last page.
};

// Returns the hit after which the page of `query` starts, or nullopt if it has no page_token.
// Returns Aborted if the token is from another model version, and InvalidArgument if it is
// malformed or belongs to another list.
absl::StatusOr<std::optional<Hit>> ParsePageToken(const Query& query,
                                                  const ScoringContext& context);

// Returns the first query.page_size of `ranked_hits`, with a token if there are more.
Page Paginate(const Query& query, const ScoringContext& context, std::vector<Hit> ranked_hits);

}  // namespace bridgerec
