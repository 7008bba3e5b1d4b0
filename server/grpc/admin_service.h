#pragma once

#include <grpcpp/server_context.h>
#include <grpcpp/support/status.h>

#include "bridgerec/v1/admin.grpc.pb.h"
#include "server/admin_handler.h"
#include "server/grpc/conversions.h"

namespace bridgerec {

// Adapts AdminHandler to gRPC. It uses the synchronous API, because a reload blocks. Thread-safe.
class GrpcAdminService final : public v1::AdminService::Service {
 public:
  // `handler` must outlive this object.
  explicit GrpcAdminService(const AdminHandler& handler) : handler_(handler) {}

  grpc::Status GetModel(grpc::ServerContext* context, const v1::GetModelRequest* /*request*/,
                        v1::GetModelResponse* response) override {
    return ToGrpcStatus(handler_.GetModel(GetAuthorizationMetadata(*context), *response));
  }

  grpc::Status ReloadModel(grpc::ServerContext* context, const v1::ReloadModelRequest* /*request*/,
                           v1::ReloadModelResponse* response) override {
    return ToGrpcStatus(handler_.ReloadModel(GetAuthorizationMetadata(*context), *response));
  }

 private:
  const AdminHandler& handler_;
};

}  // namespace bridgerec
