#pragma once

#include <chrono>
#include <cstddef>

#include <prometheus/registry.h>

#include "bridgerec/v1/recommendation.pb.h"
#include "core/serving/model_manager.h"
#include "server/auth/authorizer.h"
#include "server/bounded_executor.h"
#include "server/call_context.h"
#include "server/metrics/call_metrics.h"

namespace bridgerec {

// Handles the calls of RecommendationService for any transport. It authenticates a call, admits it
// to an executor, pins one Recommender, checks the deadline and cancellation, runs the request, and
// records its metrics. Thread-safe.
//
// Calls wait in the handler's queues and not on the transport's threads, where a backlog could be
// neither measured nor rejected. The workers have a lower priority than the transport, so that
// rejections keep up with an overload. Large requests have their own executor, whose priority is
// lower still.
class RequestHandler {
 public:
  struct Options {
    int thread_count = 1;  // Of each executor.
    // The queue delay past which small requests are rejected. Large ones may wait 20 times as long.
    std::chrono::milliseconds max_queue_delay{};
  };

  // Starts the workers. `model_manager`, `authorizer` and `registry` must outlive this object. The
  // destructor finishes the queued calls.
  RequestHandler(const Options& options, const ModelManager& model_manager,
                 const Authorizer& authorizer, prometheus::Registry& registry);

  // Each of these starts a call, and calls context.Finish exactly once: on a worker, or on the
  // calling thread before it returns. `context`, `request` and `response`, which must be empty,
  // must stay valid until then. The status is the first of these that applies:
  //   Unauthenticated    the bearer token is missing or invalid
  //   ResourceExhausted  the executor is overloaded
  //   Unavailable        no model has been loaded
  //   DeadlineExceeded   the deadline passed before the request, or an entry of a batch, started
  //   Cancelled          the call was cancelled before then
  //   the status of the Recommender's method of the same name
  // Under a backlog, the calling thread is switched to batch scheduling.
  void Recommend(CallContext& context, const v1::RecommendRequest& request,
                 v1::RecommendResponse& response);
  void Score(CallContext& context, const v1::ScoreRequest& request, v1::ScoreResponse& response);
  void BatchRecommend(CallContext& context, const v1::BatchRecommendRequest& request,
                      v1::BatchRecommendResponse& response);
  void SimilarItems(CallContext& context, const v1::SimilarItemsRequest& request,
                    v1::SimilarItemsResponse& response);

  // Return the number of small or of large requests that are waiting for a worker.
  size_t GetSmallQueueSize() const { return small_request_executor_.GetQueueSize(); }
  size_t GetLargeQueueSize() const { return large_request_executor_.GetQueueSize(); }

 private:
  template <typename Request, typename Response>
  void HandleCall(CallContext& context, const Request& request, Response& response,
                  CallMetrics& metrics);

  const ModelManager& model_manager_;
  const Authorizer& authorizer_;
  CallMetrics recommend_metrics_;
  CallMetrics score_metrics_;
  CallMetrics batch_recommend_metrics_;
  CallMetrics similar_items_metrics_;
  // Last, because their destructors run tasks that use the other members.
  BoundedExecutor small_request_executor_;
  BoundedExecutor large_request_executor_;
};

}  // namespace bridgerec
