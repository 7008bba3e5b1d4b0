#include "server/grpc/recommendation_service.h"

#include <chrono>
#include <new>
#include <string_view>
#include <type_traits>

#include <absl/status/status.h>
#include <grpc/grpc.h>

#include "server/call_context.h"
#include "server/grpc/conversions.h"

namespace bridgerec {
namespace {

class GrpcCallContext final : public CallContext {
 public:
  GrpcCallContext(const grpc::CallbackServerContext& context, grpc::ServerUnaryReactor& reactor)
      : context_(context), reactor_(reactor) {}

  std::string_view GetAuthorizationHeader() const override {
    return GetAuthorizationMetadata(context_);
  }
  std::chrono::system_clock::time_point GetDeadline() const override { return context_.deadline(); }
  bool IsCancelled() const override { return context_.IsCancelled(); }
  void Finish(const absl::Status& status) override { reactor_.Finish(ToGrpcStatus(status)); }

 private:
  const grpc::CallbackServerContext& context_;
  grpc::ServerUnaryReactor& reactor_;
};

// Passes a call to `method` of `handler`, and returns the reactor that the handler will finish.
grpc::ServerUnaryReactor* ForwardCall(RequestHandler& handler, auto method,
                                      grpc::CallbackServerContext& context, const auto& request,
                                      auto& response) {
  grpc::ServerUnaryReactor* const reactor = context.DefaultReactor();
  // The call's arena saves a heap allocation. gRPC frees it with the call, and runs no destructor.
  static_assert(std::is_trivially_destructible_v<GrpcCallContext>);
  void* const storage = grpc_call_arena_alloc(context.c_call(), sizeof(GrpcCallContext));
  (handler.*method)(*new (storage) GrpcCallContext(context, *reactor), request, response);
  return reactor;
}

}  // namespace

GrpcRecommendationService::GrpcRecommendationService(RequestHandler& handler) : handler_(handler) {
  SetMessageAllocatorFor_Recommend(&recommend_pool_);
  SetMessageAllocatorFor_Score(&score_pool_);
  SetMessageAllocatorFor_BatchRecommend(&batch_recommend_pool_);
}

grpc::ServerUnaryReactor* GrpcRecommendationService::Recommend(grpc::CallbackServerContext* context,
                                                               const v1::RecommendRequest* request,
                                                               v1::RecommendResponse* response) {
  return ForwardCall(handler_, &RequestHandler::Recommend, *context, *request, *response);
}

grpc::ServerUnaryReactor* GrpcRecommendationService::Score(grpc::CallbackServerContext* context,
                                                           const v1::ScoreRequest* request,
                                                           v1::ScoreResponse* response) {
  return ForwardCall(handler_, &RequestHandler::Score, *context, *request, *response);
}

grpc::ServerUnaryReactor* GrpcRecommendationService::BatchRecommend(
    grpc::CallbackServerContext* context, const v1::BatchRecommendRequest* request,
    v1::BatchRecommendResponse* response) {
  return ForwardCall(handler_, &RequestHandler::BatchRecommend, *context, *request, *response);
}

grpc::ServerUnaryReactor* GrpcRecommendationService::SimilarItems(
    grpc::CallbackServerContext* context, const v1::SimilarItemsRequest* request,
    v1::SimilarItemsResponse* response) {
  return ForwardCall(handler_, &RequestHandler::SimilarItems, *context, *request, *response);
}

}  // namespace bridgerec
