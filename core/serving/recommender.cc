#include "core/serving/recommender.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <format>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/id_dictionary.h"
#include "core/base/status.h"
#include "core/base/thread_pool.h"
#include "core/retrieval/top_k_search.h"
#include "core/serving/paginate.h"
#include "core/serving/query.h"
#include "core/serving/render.h"
#include "core/serving/rerank.h"
#include "core/serving/resolve_user.h"
#include "core/serving/retrieve.h"
#include "core/serving/snapshot.h"
#include "core/store/store.h"
#include "core/store/version.h"

namespace bridgerec {
namespace {

// The number of entries of a batch that share one pass over the items.
constexpr size_t kSearchesPerScan = 32;

// The state of a list request between StartSearch and FinishSearch.
struct PendingSearch {
  Query query;
  ScoringContext context;
  v1::Unrecognized unrecognized;
  TopKSearch search;
};

// Runs the stages before the scan, which are all those that can fail.
absl::StatusOr<PendingSearch> StartSearch(const ServingSnapshot& snapshot, const auto& request) {
  ASSIGN_OR_RETURN(const Query query, ParseQuery(request));
  v1::Unrecognized unrecognized;
  ASSIGN_OR_RETURN(ScoringContext context, ResolveUser(snapshot, query.user, unrecognized));
  AdjustScores(query, *context.scorer);
  ASSIGN_OR_RETURN(const std::optional<Hit> cursor, ParsePageToken(query, context));
  TopKSearch search = PrepareSearch(query, context, cursor, unrecognized);
  return PendingSearch{query, std::move(context), std::move(unrecognized), std::move(search)};
}

// Runs the stages after the scan.
void FinishSearch(PendingSearch&& pending, auto& response) {
  auto& [query, context, unrecognized, search] = pending;
  Page page = Paginate(query, context, RerankCandidates(std::move(search)));
  RenderPage(query, context, std::move(page), std::move(unrecognized), response);
}

absl::Status ServeList(const ServingSnapshot& snapshot, const auto& request, auto& response) {
  absl::StatusOr<PendingSearch> pending = StartSearch(snapshot, request);
  RETURN_IF_ERROR(pending.status());
  RetrieveCandidates(std::array{&pending->search});
  FinishSearch(*std::move(pending), response);
  return absl::OkStatus();
}

}  // namespace

std::string_view GetBasisName(v1::Basis basis) {
  if (basis == v1::BASIS_BEST_SELLERS) return "best_sellers";
  return basis == v1::BASIS_POPULAR ? "popular" : "personalized";
}

Recommender::Recommender(std::shared_ptr<const Version> version, const StoredCatalog& catalog,
                         UserTombstones tombstones)
    : Recommender(std::make_unique<const ServingSnapshot>(
          BuildServingSnapshot(std::move(version), catalog, std::move(tombstones)))) {
  UseSingleThreadedBlas();
}

Recommender::Recommender(std::unique_ptr<const ServingSnapshot> snapshot)
    : snapshot_(std::move(snapshot)) {}

Recommender::~Recommender() = default;

absl::StatusOr<std::unique_ptr<Recommender>> Recommender::Open(const std::filesystem::path& store) {
  ASSIGN_OR_RETURN(Version version, LoadLiveVersion(store));
  return Open(store, std::make_shared<Version>(std::move(version)));
}

absl::StatusOr<std::unique_ptr<Recommender>> Recommender::OpenVersion(
    const std::filesystem::path& store, const std::string& version_name) {
  ASSIGN_OR_RETURN(Version version, LoadVersion(store, version_name));
  return Open(store, std::make_shared<Version>(std::move(version)));
}

absl::StatusOr<std::unique_ptr<Recommender>> Recommender::Open(
    const std::filesystem::path& store, std::shared_ptr<const Version> version) {
  ASSIGN_OR_RETURN(const StoredCatalog catalog, LoadCatalog(store));
  if (version->manifest.needs_catalog() && catalog.version.empty()) {
    return absl::DataLossError(std::format("{} is missing; `bridgerec catalog` publishes it",
                                           (store / kCatalogFile).string()));
  }
  ASSIGN_OR_RETURN(UserTombstones tombstones, UserTombstones::Load(store));
  return std::make_unique<Recommender>(std::move(version), catalog, std::move(tombstones));
}

std::unique_ptr<Recommender> Recommender::CloneWithTombstones(UserTombstones tombstones) const {
  auto snapshot = std::make_unique<ServingSnapshot>(*snapshot_);
  snapshot->tombstones = std::move(tombstones);
  return std::unique_ptr<Recommender>(new Recommender(std::move(snapshot)));
}

absl::Status Recommender::Recommend(const v1::RecommendRequest& request,
                                    v1::RecommendResponse& response) const {
  return ServeList(*snapshot_, request, response);
}

absl::Status Recommender::SimilarItems(const v1::SimilarItemsRequest& request,
                                       v1::SimilarItemsResponse& response) const {
  return ServeList(*snapshot_, request, response);
}

absl::Status Recommender::Score(const v1::ScoreRequest& request,
                                v1::ScoreResponse& response) const {
  ASSIGN_OR_RETURN(const ScoreQuery query, ParseQuery(request));
  v1::Unrecognized unrecognized;
  ASSIGN_OR_RETURN(const ScoringContext context, ResolveUser(*snapshot_, query.user, unrecognized));
  RenderScores(query, context, std::move(unrecognized), response);
  return absl::OkStatus();
}

absl::Status Recommender::BatchRecommend(const v1::BatchRecommendRequest& request,
                                         v1::BatchRecommendResponse& response,
                                         absl::FunctionRef<absl::Status()> check_cancelled) const {
  RETURN_IF_ERROR(CheckBatchLimits(request));
  std::vector<std::pair<PendingSearch, v1::RecommendResponse*>> group;
  for (const v1::RecommendRequest& entry : request.requests()) {
    RETURN_IF_ERROR(check_cancelled());
    v1::BatchResult& result = *response.add_results();
    if (absl::StatusOr<PendingSearch> pending = StartSearch(*snapshot_, entry); pending.ok()) {
      group.emplace_back(*std::move(pending), result.mutable_response());
    } else {
      result.set_code(static_cast<int>(pending.status().code()));
      result.set_message(std::string(pending.status().message()));
    }
    if (group.size() < kSearchesPerScan && response.results_size() < request.requests_size())
      continue;
    std::vector<TopKSearch*> searches(group.size());
    std::ranges::transform(group, searches.begin(),
                           [](auto& element) { return &element.first.search; });
    RetrieveCandidates(searches);
    for (auto& [pending, entry_response] : group) FinishSearch(std::move(pending), *entry_response);
    group.clear();
  }
  response.set_model_version(manifest().version());
  return absl::OkStatus();
}

std::string_view Recommender::FindTargetName(std::string_view name) const {
  const Head* head = snapshot_->FindHead(name);
  return head == nullptr ? std::string_view() : snapshot_->GetTargetName(*head);
}

std::vector<std::string_view> Recommender::ListUserIds() const {
  const IdDictionary& stored_ids = snapshot_->model().dataset.user_ids;
  std::vector<std::string_view> user_ids;
  for (uint32_t user_index = 0; user_index < stored_ids.size(); ++user_index) {
    if (!tombstones().Contains(stored_ids[user_index])) user_ids.push_back(stored_ids[user_index]);
  }
  return user_ids;
}

const v1::Manifest& Recommender::manifest() const { return snapshot_->version->manifest; }

const std::string& Recommender::catalog_version() const { return snapshot_->catalog_version; }

const UserTombstones& Recommender::tombstones() const { return snapshot_->tombstones; }

const std::shared_ptr<const Version>& Recommender::version() const { return snapshot_->version; }

}  // namespace bridgerec
