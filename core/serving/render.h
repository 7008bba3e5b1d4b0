#pragma once

// Stage 6 of serving: writes the response. Each function requires an empty `response`, and also
// sets its model_version, its basis and, unless `unrecognized` is empty, its `unrecognized`.

#include "bridgerec/v1/recommendation.pb.h"
#include "core/serving/paginate.h"

namespace bridgerec {

struct Query;
struct ScoreQuery;
struct ScoringContext;

// Writes `page` to `response`, with the titles, ratings and reasons that `query` includes.
void RenderPage(const Query& query, const ScoringContext& context, Page page,
                v1::Unrecognized&& unrecognized, v1::RecommendResponse& response);
void RenderPage(const Query& query, const ScoringContext& context, Page page,
                v1::Unrecognized&& unrecognized, v1::SimilarItemsResponse& response);

// Writes the score, rating and availability of each of query.item_ids to `response`, in order.
void RenderScores(const ScoreQuery& query, const ScoringContext& context,
                  v1::Unrecognized&& unrecognized, v1::ScoreResponse& response);

}  // namespace bridgerec
