#include <algorithm>
#include <csignal>
#include <format>
#include <string>
#include <thread>
#include <vector>

#include <absl/strings/str_split.h>
#include <gmock/gmock.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/grpcpp.h>

#include "client/client.h"
#include "core/serving/recommender.h"
#include "tests/e2e/trained_store.h"
#include "tests/support/files.h"
#include "tests/support/process/program.h"
#include "tests/support/requests.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class ServerTest : public TrainedStoreTest {
 protected:
  Arguments MakeServeCommand(const std::string& address, const std::string& metrics_address) const {
    return Arguments{"serve", "--store", store_path_, "--json"} +
           Arguments{"--listen", address, "--metrics-listen", metrics_address};
  }

  // Calls `method` with the serialized `request`, and returns the serialized response or an error
  // message. It is for the standard services, whose stubs Debian does not ship.
  std::string CallGenericMethod(const std::string& method, const std::string& request) const {
    grpc::GenericStub stub(
        grpc::CreateChannel(server_.address(), grpc::InsecureChannelCredentials()));
    grpc::ClientContext context;
    grpc::CompletionQueue queue;
    const grpc::Slice request_slice(request);
    const auto call =
        stub.PrepareUnaryCall(&context, method, grpc::ByteBuffer(&request_slice, 1), &queue);
    grpc::ByteBuffer response;
    grpc::Status status;
    call->StartCall();
    call->Finish(&response, &status, &status);
    void* tag = nullptr;
    bool ok = false;
    queue.Next(&tag, &ok);
    grpc::Slice response_slice;
    if (!status.ok() || !response.DumpToSingleSlice(&response_slice).ok())
      return "failed: " + status.error_message();
    return {response_slice.begin(), response_slice.end()};
  }

  ServerProcess server_{store_path_};
  const Client client_{MakeLongTimeoutOptions(server_.address())};
};

TEST_F(ServerTest, ConcurrentResponsesMatchLocalRecommender) {
  constexpr int kCallerCount = 4;
  constexpr int kColumnCount = 4;
  const auto local_recommender = ValueOrThrow(Recommender::Open(store_path_));
  const std::vector<std::string> csv_fields =
      absl::StrSplit(ReadFileOrEmpty(temp_directory_ / "movies.csv"), absl::ByAnyChar(",\n"));
  std::vector<std::jthread> callers;
  callers.reserve(kCallerCount);
  for (int caller_index = 0; caller_index < kCallerCount; ++caller_index) {
    callers.emplace_back([&, caller_index] {
      for (int call_index = 1 + caller_index; call_index < 400; call_index += kCallerCount) {
        v1::RecommendRequest request = MakeRequest(std::format("customer-{}", 2 * call_index));
        if (call_index % 3 == 0) {
          request.add_history()->set_domain("movies");
          request.mutable_history(0)->set_item_id(csv_fields[kColumnCount * call_index + 1]);
        }
        v1::RecommendResponse actual;
        v1::RecommendResponse expected;
        ASSERT_TRUE(client_.Recommend(request, actual).ok());
        ASSERT_TRUE(local_recommender->Recommend(request, expected).ok());
        ASSERT_EQ(actual.items_size(), 10);
        ASSERT_EQ(actual.SerializeAsString(), expected.SerializeAsString());
      }
    });
  }
}

TEST_F(ServerTest, CommandLineOutputIsSameFromServerAndStore) {
  const std::string pairs_path = temp_directory_ / "music.csv";
  for (const Arguments& query : {Arguments{"recommend", "--user=customer-5", "--count=5000"},
                                 Arguments{"recommend", "--users", pairs_path, "--count=1"},
                                 Arguments{"score", "--pairs", pairs_path}}) {
    const std::string server_output =
        RunProgram(query + Arguments{"--target=music", "--server", server_.address()});
    EXPECT_GT(std::ranges::count(server_output, '\n'), 100);
    EXPECT_EQ(server_output,
              RunProgram(query + Arguments{"--target=music", "--store", store_path_}));
  }
}

TEST_F(ServerTest, PreservesStatusCodesAndCountsEveryCall) {
  v1::RecommendResponse response;
  EXPECT_THAT(client_.Recommend(MakeRequest("customer-1", "secret"), response),
              FailsWith(absl::StatusCode::kNotFound, "target_domain"));
  v1::ScoreResponse score_response;
  EXPECT_THAT(client_.Score({}, score_response), IsInvalidArgument("item_ids"));
  ThrowIfError(client_.Recommend(MakeRequest("customer-1"), response));
  ThrowIfError(client_.Recommend(MakeRequest("unknown user"), response));
  EXPECT_THAT(
      server_.ScrapeMetrics(),
      AllOf(HasSubstr("requests_total{code=\"OK\",method=\"Recommend\",target=\"music\"} 2\n"),
            HasSubstr("requests_total{code=\"NOT_FOUND\",method=\"Recommend\",target=\"\"} 1\n"),
            HasSubstr("answers_total{basis=\"popular\",method=\"Recommend\",target=\"music\"} 1\n"),
            HasSubstr("request_duration_seconds_count{method=\"Score\"} 1\n"),
            HasSubstr(response.model_version()), Not(HasSubstr("secret"))));
}

TEST_F(ServerTest, ServesHealthChecksAndReflection) {
  const std::string service_name = "bridgerec.v1.RecommendationService";
  const std::string health_method = "/grpc.health.v1.Health/Check";
  const std::string serving_response = "\x08\x01";
  EXPECT_EQ(CallGenericMethod(health_method, ""), serving_response);
  EXPECT_EQ(CallGenericMethod(health_method,
                              std::format("\x0A{:c}{}", service_name.size(), service_name)),
            serving_response);
  const std::string reflection_method =
      "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo";
  const std::string list_services_request = "\x3A\x01*";
  EXPECT_THAT(CallGenericMethod(reflection_method, list_services_request), HasSubstr(service_name));
  const std::string describe_health_request = "\x22\x15grpc.health.v1.Health";
  EXPECT_THAT(CallGenericMethod(reflection_method, describe_health_request),
              HasSubstr("HealthCheckRequest"));
}

TEST_F(ServerTest, FailsIfPortIsInUse) {
  for (const Arguments& command : {MakeServeCommand(server_.address(), "127.0.0.1:0"),
                                   MakeServeCommand("127.0.0.1:0", server_.metrics_address())}) {
    EXPECT_THAT(RunForStandardError(1, command), HasSubstr("the port is in use"));
  }
}

TEST_F(ServerTest, ExitsCleanlyOnSigterm) {
  v1::RecommendResponse response;
  ThrowIfError(client_.Recommend(MakeRequest("customer-1"), response));
  server_.SendSignal(SIGTERM);
  EXPECT_EQ(server_.Wait().exit_code, 0);
  EXPECT_THAT(client_.Recommend(MakeRequest("customer-1"), response),
              FailsWith(absl::StatusCode::kUnavailable, server_.address()));
}

}  // namespace
}  // namespace bridgerec
