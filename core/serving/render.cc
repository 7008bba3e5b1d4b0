#include "core/serving/render.h"

#include <optional>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include "core/base/ragged.h"
#include "core/dataset/dataset.h"
#include "core/model/attribution.h"
#include "core/model/item_rules.h"
#include "core/serving/query.h"
#include "core/serving/resolve_user.h"

namespace bridgerec {
namespace {

// Sets the predicted rating of `item` if the target has ratings. nullopt is an unknown item.
void SetRating(const ScoringContext& context, std::optional<DomainItemIndex> item_index,
               auto& item) {
  if (const auto& scale = context.target.domain().scale)
    item.set_rating(scale->FromUnit(context.scorer->PredictRating(item_index)));
}

void SetMetadata(const UserQuery& query, const ScoringContext& context,
                 v1::Unrecognized&& unrecognized, auto& response) {
  response.set_model_version(context.snapshot.version->manifest.version());
  response.set_basis(query.ordering == Ordering::kBestSellers ? v1::BASIS_BEST_SELLERS
                     : context.scorer->is_personalized()      ? v1::BASIS_PERSONALIZED
                                                              : v1::BASIS_POPULAR);
  if (unrecognized.ByteSizeLong() > 0) *response.mutable_unrecognized() = std::move(unrecognized);
}

// `items` has one element for each of `hits`.
void AddReasons(const Query& query, const ScoringContext& context, std::span<const Hit> hits,
                google::protobuf::RepeatedPtrField<v1::RecommendedItem>& items) {
  const ServingSnapshot& snapshot = context.snapshot;
  const Dataset& dataset = snapshot.model().dataset;
  const Ragged<Attribution> attributions = context.scorer->ComputeAttributions(
      snapshot.model(), context.GetHistory(), hits, snapshot.explainable_item_mask);
  for (int rank = 0; rank < items.size(); ++rank) {
    for (const Attribution& attribution : attributions[rank]) {
      const Domain& domain = dataset.GetDomainOfItem(attribution.item_index);
      const DomainItemIndex item_index = *domain.ToDomainItemIndex(attribution.item_index);
      v1::Reason& reason = *items[rank].add_reasons();
      reason.set_domain(domain.name);
      reason.mutable_item_id()->assign(domain.GetItemId(item_index));
      if (query.include_titles) {
        reason.mutable_title()->assign(
            snapshot.catalog_indexes[dataset.GetDomainIndex(domain)].GetTitle(item_index));
      }
      if (attribution.rule == nullptr) continue;
      reason.set_confidence(attribution.rule->confidence);
      reason.set_lift(attribution.rule->lift);
    }
  }
}

// Sets the `items` and the `next_page_token` of `response`.
void SetPage(const Query& query, const ScoringContext& context, Page page, auto& response) {
  for (const Hit& hit : page.hits) context.scorer->Prefetch(hit.item_index);
  if (!page.next_page_token.empty()) response.set_next_page_token(std::move(page.next_page_token));
  response.mutable_items()->Reserve(static_cast<int>(page.hits.size()));
  for (const Hit& hit : page.hits) {
    v1::RecommendedItem& item = *response.add_items();
    item.mutable_item_id()->assign(context.target.GetItemId(hit.item_index));
    item.set_score(hit.score);
    if (query.include_ratings) SetRating(context, hit.item_index, item);
    if (query.include_titles) item.mutable_title()->assign(context.target.GetTitle(hit.item_index));
  }
  if (query.include_reasons) AddReasons(query, context, page.hits, *response.mutable_items());
}

}  // namespace

void RenderPage(const Query& query, const ScoringContext& context, Page page,
                v1::Unrecognized&& unrecognized, v1::RecommendResponse& response) {
  SetPage(query, context, std::move(page), response);
  SetMetadata(query.user, context, std::move(unrecognized), response);
}

void RenderPage(const Query& query, const ScoringContext& context, Page page,
                v1::Unrecognized&& unrecognized, v1::SimilarItemsResponse& response) {
  SetPage(query, context, std::move(page), response);
  // The query's one history event is the request's item_id.
  unrecognized.set_item_id(!unrecognized.history_indexes().empty());
  unrecognized.clear_history_indexes();
  SetMetadata(query.user, context, std::move(unrecognized), response);
}

void RenderScores(const ScoreQuery& query, const ScoringContext& context,
                  v1::Unrecognized&& unrecognized, v1::ScoreResponse& response) {
  const DomainCatalogIndex& target = context.target;
  response.mutable_items()->Reserve(static_cast<int>(query.item_ids.size()));
  // The items are scattered in memory, so all are prefetched before any is scored.
  const std::vector<std::optional<DomainItemIndex>> item_indexes = target.FindItems(query.item_ids);
  for (const std::optional<DomainItemIndex> item_index : item_indexes) {
    if (item_index) context.scorer->Prefetch(*item_index);
  }
  for (const auto& [item_id, item_index] : std::views::zip(query.item_ids, item_indexes)) {
    v1::ScoredItem& item = *response.add_items();
    item.set_item_id(item_id);
    item.set_known(item_index.has_value());
    item.set_available(item_index && target.GetAvailableItemMask(false).Contains(*item_index));
    if (item_index) item.set_score(context.scorer->Score(*item_index));
    SetRating(context, item_index, item);
    if (query.include_titles && item_index)
      item.mutable_title()->assign(target.GetTitle(*item_index));
  }
  SetMetadata(query.user, context, std::move(unrecognized), response);
}

}  // namespace bridgerec
