#pragma once

#include <grpcpp/server_context.h>
#include <grpcpp/support/server_callback.h>

#include "bridgerec/v1/recommendation.grpc.pb.h"
#include "server/grpc/message_pool.h"
#include "server/request_handler.h"

namespace bridgerec {

// Adapts RequestHandler to gRPC's callback API. Thread-safe.
class GrpcRecommendationService final : public v1::RecommendationService::CallbackService {
 public:
  // `handler` must outlive this object.
  explicit GrpcRecommendationService(RequestHandler& handler);

  grpc::ServerUnaryReactor* Recommend(grpc::CallbackServerContext* context,
                                      const v1::RecommendRequest* request,
                                      v1::RecommendResponse* response) override;
  grpc::ServerUnaryReactor* Score(grpc::CallbackServerContext* context,
                                  const v1::ScoreRequest* request,
                                  v1::ScoreResponse* response) override;
  grpc::ServerUnaryReactor* BatchRecommend(grpc::CallbackServerContext* context,
                                           const v1::BatchRecommendRequest* request,
                                           v1::BatchRecommendResponse* response) override;
  grpc::ServerUnaryReactor* SimilarItems(grpc::CallbackServerContext* context,
                                         const v1::SimilarItemsRequest* request,
                                         v1::SimilarItemsResponse* response) override;

 private:
  RequestHandler& handler_;
  MessagePool<v1::RecommendRequest, v1::RecommendResponse> recommend_pool_;
  MessagePool<v1::ScoreRequest, v1::ScoreResponse> score_pool_;
  MessagePool<v1::BatchRecommendRequest, v1::BatchRecommendResponse> batch_recommend_pool_;
};

}  // namespace bridgerec
