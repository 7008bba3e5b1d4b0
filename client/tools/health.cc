#include "client/tools/health.h"

#include <chrono>
#include <format>
#include <future>
#include <memory>

#include <grpc/health/v1/health.pb.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/impl/codegen/proto_utils.h>

#include "client/channel.h"
#include "core/base/status.h"

namespace bridgerec {

absl::Status CheckHealth(const ClientOptions& options) {
  using grpc::health::v1::HealthCheckRequest;
  using grpc::health::v1::HealthCheckResponse;
  grpc::TemplatedGenericStub<HealthCheckRequest, HealthCheckResponse> stub(
      OpenChannel(options.addresses[0], options));
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + options.deadline);
  const HealthCheckRequest request;
  HealthCheckResponse response;
  const auto promise = std::make_shared<std::promise<absl::Status>>();
  stub.UnaryCall(
      &context, "/grpc.health.v1.Health/Check", {}, &request, &response,
      [promise](const grpc::Status& status) { promise->set_value(FromGrpcStatus(status)); });
  RETURN_IF_ERROR(AnnotateStatus(options.addresses[0], promise->get_future().get()));
  if (response.status() == HealthCheckResponse::SERVING) return absl::OkStatus();
  return absl::UnavailableError(std::format("{} is not serving", options.addresses[0]));
}

}  // namespace bridgerec
