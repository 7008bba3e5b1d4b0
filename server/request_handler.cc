#include "server/request_handler.h"

#include <algorithm>
#include <memory>
#include <string_view>

#include "core/base/status.h"
#include "core/serving/recommender.h"
#include "server/thread_priority.h"

namespace bridgerec {
namespace {

// A request that exceeds either of these takes about a millisecond, and counts as large.
constexpr size_t kMaxSmallRequestBytes = 16 << 10;
constexpr int kMaxSmallPageSize = 200;

// A queued call holds an estimated kCallOverheadBytes in the transport, and its parsed request is
// kParsedSizeFactor times its serialized size.
constexpr size_t kCallOverheadBytes = 16 << 10;
constexpr size_t kParsedSizeFactor = 4;
constexpr size_t kMaxQueuedBytes = 128 << 20;

// A call from its arrival until it is finished.
template <typename Request, typename Response>
struct PendingCall {
  CallContext& context;
  const Request& request;
  Response& response;
  CallMetrics& metrics;
  std::chrono::steady_clock::time_point arrival_time;
};

absl::Status OverloadError() {
  return absl::ResourceExhaustedError(
      "the server is overloaded; retry on another replica, or later");
}

absl::Status CheckDeadlineAndCancellation(const CallContext& context) {
  if (context.GetDeadline() < std::chrono::system_clock::now())
    return absl::DeadlineExceededError("the deadline has passed");
  return context.IsCancelled() ? absl::CancelledError() : absl::OkStatus();
}

// Returns true if `request` counts as large whatever its serialized size.
bool HasLargeResponse(const auto& request) { return request.page_size() > kMaxSmallPageSize; }
bool HasLargeResponse(const v1::ScoreRequest& /*request*/) { return false; }
bool HasLargeResponse(const v1::BatchRecommendRequest& /*request*/) { return true; }

// Calls the method of `recommender` that takes `request`.
absl::Status DispatchRequest(const Recommender& recommender, const CallContext& /*context*/,
                             const v1::RecommendRequest& request, v1::RecommendResponse& response) {
  return recommender.Recommend(request, response);
}

absl::Status DispatchRequest(const Recommender& recommender, const CallContext& /*context*/,
                             const v1::ScoreRequest& request, v1::ScoreResponse& response) {
  return recommender.Score(request, response);
}

absl::Status DispatchRequest(const Recommender& recommender, const CallContext& context,
                             const v1::BatchRecommendRequest& request,
                             v1::BatchRecommendResponse& response) {
  return recommender.BatchRecommend(request, response,
                                    [&] { return CheckDeadlineAndCancellation(context); });
}

absl::Status DispatchRequest(const Recommender& recommender, const CallContext& /*context*/,
                             const v1::SimilarItemsRequest& request,
                             v1::SimilarItemsResponse& response) {
  return recommender.SimilarItems(request, response);
}

// Returns the model's spelling of the target domain of `request`. Returns an empty string if
// `recommender` is null or has no such target, so that a client cannot choose a label value.
std::string_view GetTargetLabel(const Recommender* recommender, const auto& request) {
  return recommender == nullptr ? "" : recommender->FindTargetName(GetTargetDomain(request));
}

std::string_view GetTargetLabel(const Recommender* /*recommender*/,
                                const v1::BatchRecommendRequest& /*request*/) {
  return "";
}

// Records the basis and the item counts of a successful `response` in `metrics`.
void RecordResponse(const Recommender* recommender, const v1::RecommendRequest& request,
                    const v1::RecommendResponse& response, CallMetrics& metrics) {
  metrics.RecordResponse(GetTargetLabel(recommender, request), response.basis(),
                         request.history_size(), response.unrecognized().history_indexes_size());
}

void RecordResponse(const Recommender* recommender, const v1::ScoreRequest& request,
                    const v1::ScoreResponse& response, CallMetrics& metrics) {
  const auto unknown_item_count =
      static_cast<int>(std::ranges::count(response.items(), false, &v1::ScoredItem::known));
  metrics.RecordResponse(GetTargetLabel(recommender, request), response.basis(),
                         request.history_size() + request.item_ids_size(),
                         response.unrecognized().history_indexes_size() + unknown_item_count);
}

void RecordResponse(const Recommender* recommender, const v1::BatchRecommendRequest& request,
                    const v1::BatchRecommendResponse& response, CallMetrics& metrics) {
  for (int i = 0; i < response.results_size(); ++i) {
    if (response.results(i).has_response())
      RecordResponse(recommender, request.requests(i), response.results(i).response(), metrics);
  }
}

void RecordResponse(const Recommender* recommender, const v1::SimilarItemsRequest& request,
                    const v1::SimilarItemsResponse& response, CallMetrics& metrics) {
  metrics.RecordResponse(GetTargetLabel(recommender, request), response.basis(), /*item_count=*/1,
                         response.unrecognized().item_id() ? 1 : 0);
}

// Runs the request of `call` on `recommender`, which is null if no model has been loaded.
absl::Status ExecuteCall(const auto& call, const Recommender* recommender) {
  if (recommender == nullptr) return absl::UnavailableError("no model has been loaded yet");
  RETURN_IF_ERROR(CheckDeadlineAndCancellation(call.context));
  return DispatchRequest(*recommender, call.context, call.request, call.response);
}

// Records the metrics of `call` and finishes it with `status`. `recommender` may be null if
// `status` is an error.
void FinishCall(const auto& call, const Recommender* recommender, const absl::Status& status) {
  if (status.ok()) RecordResponse(recommender, call.request, call.response, call.metrics);
  call.metrics.RecordCall(GetTargetLabel(recommender, call.request), status.code(),
                          std::chrono::steady_clock::now() - call.arrival_time);
  call.context.Finish(status);
}

}  // namespace

RequestHandler::RequestHandler(const Options& options, const ModelManager& model_manager,
                               const Authorizer& authorizer, prometheus::Registry& registry)
    : model_manager_(model_manager),
      authorizer_(authorizer),
      recommend_metrics_(registry, "Recommend"),
      score_metrics_(registry, "Score"),
      batch_recommend_metrics_(registry, "BatchRecommend"),
      similar_items_metrics_(registry, "SimilarItems"),
      small_request_executor_({.thread_count = options.thread_count,
                               .niceness_increment = 5,
                               .max_queue_delay = options.max_queue_delay,
                               .burst_size = size_t{32} * options.thread_count,
                               .max_queued_bytes = kMaxQueuedBytes,
                               .run_inline_when_idle = true}),
      large_request_executor_({.thread_count = options.thread_count,
                               .niceness_increment = 10,
                               .max_queue_delay = 20 * options.max_queue_delay,
                               .burst_size = size_t{2} * options.thread_count,
                               .max_queued_bytes = kMaxQueuedBytes}) {}

template <typename Request, typename Response>
void RequestHandler::HandleCall(CallContext& context, const Request& request, Response& response,
                                CallMetrics& metrics) {
  const PendingCall<Request, Response> call{context, request, response, metrics,
                                            std::chrono::steady_clock::now()};
  const auto reject_call = [&](const absl::Status& status) {
    FinishCall(call, model_manager_.GetRecommender().get(), status);
  };
  if (const absl::Status status = authorizer_.AuthorizeClient(context.GetAuthorizationHeader());
      !status.ok()) {
    reject_call(status);
    return;
  }

  // Under a backlog, reading many calls per wakeup costs a quarter less CPU than one per wakeup.
  SetBatchScheduling(GetSmallQueueSize() > 1);
  const size_t request_bytes = request.ByteSizeLong();
  const bool is_large = request_bytes > kMaxSmallRequestBytes || HasLargeResponse(request);
  BoundedExecutor& executor = is_large ? large_request_executor_ : small_request_executor_;
  const auto run_call = [this, call](bool is_overdue) {
    // Pins one Recommender for the response and its metrics, even if a reload replaces it.
    const std::shared_ptr<const Recommender> recommender = model_manager_.GetRecommender();
    FinishCall(call, recommender.get(),
               is_overdue ? OverloadError() : ExecuteCall(call, recommender.get()));
  };
  if (!executor.TrySubmit(kCallOverheadBytes + kParsedSizeFactor * request_bytes, run_call))
    reject_call(OverloadError());
}

void RequestHandler::Recommend(CallContext& context, const v1::RecommendRequest& request,
                               v1::RecommendResponse& response) {
  HandleCall(context, request, response, recommend_metrics_);
}

void RequestHandler::Score(CallContext& context, const v1::ScoreRequest& request,
                           v1::ScoreResponse& response) {
  HandleCall(context, request, response, score_metrics_);
}

void RequestHandler::BatchRecommend(CallContext& context, const v1::BatchRecommendRequest& request,
                                    v1::BatchRecommendResponse& response) {
  HandleCall(context, request, response, batch_recommend_metrics_);
}

void RequestHandler::SimilarItems(CallContext& context, const v1::SimilarItemsRequest& request,
                                  v1::SimilarItemsResponse& response) {
  HandleCall(context, request, response, similar_items_metrics_);
}

}  // namespace bridgerec
