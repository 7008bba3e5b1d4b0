#include "server/request_handler.h"

#include <array>
#include <chrono>
#include <format>
#include <functional>
#include <future>
#include <memory>
#include <string>
#include <string_view>
#include <thread>

#include <gmock/gmock.h>
#include <prometheus/text_serializer.h>

#include "bridgerec/v1/recommendation.pb.h"
#include "server/call_context.h"
#include "tests/server/handler_fixture.h"
#include "tests/support/requests.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using enum absl::StatusCode;

constexpr const char* kStoredUserId = "customer-1";

class FakeCallContext final : public CallContext {
 public:
  std::string_view GetAuthorizationHeader() const override { return authorization_header; }
  std::chrono::system_clock::time_point GetDeadline() const override { return deadline; }
  bool IsCancelled() const override { return is_cancelled(); }

  // Throws if it is called twice. The copy keeps the promise alive if the test ends meanwhile.
  void Finish(const absl::Status& status) override { std::shared_ptr(promise_)->set_value(status); }

  // Blocks until Finish has been called, and returns its status.
  absl::Status WaitForStatus() const { return status_.get(); }

  std::string authorization_header = kClientAuthorization;
  std::chrono::system_clock::time_point deadline = std::chrono::system_clock::time_point::max();
  std::function<bool()> is_cancelled = [] { return false; };

 private:
  std::shared_ptr<std::promise<absl::Status>> promise_ =
      std::make_shared<std::promise<absl::Status>>();
  std::shared_future<absl::Status> status_ = promise_->get_future().share();
};

// Matches metrics text in which bridgerec_requests_total has `count` calls with the given labels.
auto HasCallCount(std::string_view code, std::string_view method, std::string_view target,
                  int count) {
  return HasSubstr(
      std::format("bridgerec_requests_total{{code=\"{}\",method=\"{}\",target=\"{}\"}} {}\n", code,
                  method, target, count));
}

v1::BatchRecommendRequest MakeBatchRequest(int entry_count) {
  v1::BatchRecommendRequest request;
  for (int i = 0; i < entry_count; ++i) *request.add_requests() = MakeRequest(kStoredUserId);
  return request;
}

class RequestHandlerTest : public HandlerFixture {
 protected:
  void LoadModel() { ThrowIfError(model_manager_.Refresh().load_status); }

  // Sends `request` with `context`, and returns its status. The response is in response_.
  absl::Status CallRecommend(FakeCallContext& context,
                             const v1::RecommendRequest& request = MakeRequest(kStoredUserId)) {
    response_.Clear();
    handler_.Recommend(context, request, response_);
    return context.WaitForStatus();
  }

  std::string ScrapeMetrics() const {
    return prometheus::TextSerializer().Serialize(registry_.Collect());
  }

  v1::RecommendResponse response_;
  // With no queue delay allowed, only the burst size limits a queue.
  RequestHandler handler_{
      {.thread_count = 1, .max_queue_delay = {}}, model_manager_, authorizer_, registry_};
};

TEST_F(RequestHandlerTest, ReturnsRecommenderResponseAndLabelsMetricsWithModelSpelling) {
  LoadModel();
  v1::RecommendRequest request = MakeRequest(kStoredUserId, "MUSIC");
  request.add_history()->set_domain("movies");
  request.mutable_history(0)->set_item_id("unknown item");
  v1::RecommendResponse expected;
  ThrowIfError(model_manager_.GetRecommender()->Recommend(request, expected));

  FakeCallContext context;
  EXPECT_EQ(CallRecommend(context, request), absl::OkStatus());
  EXPECT_EQ(response_.SerializeAsString(), expected.SerializeAsString());
  EXPECT_THAT(
      ScrapeMetrics(),
      AllOf(HasCallCount("OK", "Recommend", "music", 1),
            HasSubstr(R"(answers_total{basis="personalized",method="Recommend",target="music"} 1)"),
            HasSubstr(R"(request_items_total{method="Recommend",target="music"} 1)"),
            HasSubstr(R"(unknown_items_total{method="Recommend",target="music"} 1)"),
            HasSubstr(R"(request_duration_seconds_count{method="Recommend"} 1)")));
}

TEST_F(RequestHandlerTest, RecordsItemCountsOfEachMethod) {
  LoadModel();
  std::array<FakeCallContext, 4> contexts;
  ThrowIfError(CallRecommend(contexts[0]));

  v1::ScoreRequest score_request;
  score_request.set_target_domain("music");
  score_request.set_user_id(kStoredUserId);
  score_request.add_item_ids(response_.items(0).item_id());
  score_request.add_item_ids("unknown item");
  v1::ScoreResponse score_response;
  handler_.Score(contexts[1], score_request, score_response);
  ThrowIfError(contexts[1].WaitForStatus());

  v1::SimilarItemsRequest similar_request;
  similar_request.set_domain("music");
  similar_request.set_item_id("unknown item");
  v1::SimilarItemsResponse similar_response;
  handler_.SimilarItems(contexts[2], similar_request, similar_response);
  ThrowIfError(contexts[2].WaitForStatus());

  v1::BatchRecommendRequest batch_request = MakeBatchRequest(3);
  batch_request.mutable_requests(1)->set_target_domain("pets");
  v1::BatchRecommendResponse batch_response;
  handler_.BatchRecommend(contexts[3], batch_request, batch_response);
  ThrowIfError(contexts[3].WaitForStatus());

  EXPECT_THAT(
      ScrapeMetrics(),
      AllOf(HasCallCount("OK", "Score", "music", 1),
            HasSubstr(R"(request_items_total{method="Score",target="music"} 2)"),
            HasSubstr(R"(unknown_items_total{method="Score",target="music"} 1)"),
            HasCallCount("OK", "SimilarItems", "music", 1),
            HasSubstr(R"(unknown_items_total{method="SimilarItems",target="music"} 1)"),
            HasCallCount("OK", "BatchRecommend", "", 1),
            HasSubstr(R"({basis="personalized",method="BatchRecommend",target="music"} 2)")));
}

TEST_F(RequestHandlerTest, DoesNotUseUnknownTargetAsLabel) {
  LoadModel();
  FakeCallContext context;
  EXPECT_EQ(CallRecommend(context, MakeRequest(kStoredUserId, "pets")).code(), kNotFound);
  EXPECT_THAT(ScrapeMetrics(),
              AllOf(HasCallCount("NOT_FOUND", "Recommend", "", 1), Not(HasSubstr("pets"))));
}

TEST_F(RequestHandlerTest, RequiresClientOrAdminToken) {
  LoadModel();
  for (const char* header : {"", "client-token", "Bearer client-toke", "Basic client-token"}) {
    FakeCallContext context;
    context.authorization_header = header;
    EXPECT_EQ(CallRecommend(context).code(), kUnauthenticated) << header;
    EXPECT_EQ(response_.ByteSizeLong(), 0);
  }
  for (const char* header : {kClientAuthorization, kAdminAuthorization, "bearer client-token"}) {
    FakeCallContext context;
    context.authorization_header = header;
    EXPECT_EQ(CallRecommend(context), absl::OkStatus()) << header;
  }
  EXPECT_THAT(ScrapeMetrics(), AllOf(HasCallCount("UNAUTHENTICATED", "Recommend", "music", 4),
                                     HasCallCount("OK", "Recommend", "music", 3)));
}

TEST_F(RequestHandlerTest, ReportsMissingModelAfterAuthenticationAndBeforeDeadline) {
  FakeCallContext unauthenticated;
  unauthenticated.authorization_header = "";
  EXPECT_EQ(CallRecommend(unauthenticated).code(), kUnauthenticated);
  FakeCallContext expired;
  expired.deadline = {};
  EXPECT_THAT(CallRecommend(expired), FailsWith(kUnavailable, "no model"));
  EXPECT_THAT(ScrapeMetrics(), AllOf(HasCallCount("UNAUTHENTICATED", "Recommend", "", 1),
                                     HasCallCount("UNAVAILABLE", "Recommend", "", 1)));
}

TEST_F(RequestHandlerTest, SkipsRequestWithExpiredDeadline) {
  LoadModel();
  FakeCallContext context;
  context.deadline = std::chrono::system_clock::now() - std::chrono::seconds(1);
  context.is_cancelled = [] { return true; };  // A transport also cancels an expired call.
  EXPECT_EQ(CallRecommend(context).code(), kDeadlineExceeded);
  EXPECT_EQ(response_.ByteSizeLong(), 0);
  EXPECT_THAT(ScrapeMetrics(), AllOf(HasCallCount("DEADLINE_EXCEEDED", "Recommend", "music", 1),
                                     Not(HasSubstr("answers_total"))));
}

TEST_F(RequestHandlerTest, SkipsCancelledRequest) {
  LoadModel();
  FakeCallContext context;
  context.is_cancelled = [] { return true; };
  EXPECT_EQ(CallRecommend(context).code(), kCancelled);
  EXPECT_EQ(response_.ByteSizeLong(), 0);
  EXPECT_THAT(ScrapeMetrics(), HasCallCount("CANCELLED", "Recommend", "music", 1));
}

TEST_F(RequestHandlerTest, StopsBatchThatIsCancelledWhileRunning) {
  LoadModel();
  int check_count = 0;
  FakeCallContext context;
  context.is_cancelled = [&] { return ++check_count > 3; };
  const v1::BatchRecommendRequest request = MakeBatchRequest(100);
  v1::BatchRecommendResponse response;
  handler_.BatchRecommend(context, request, response);
  EXPECT_EQ(context.WaitForStatus().code(), kCancelled);
  EXPECT_EQ(check_count, 4);
  EXPECT_THAT(ScrapeMetrics(), AllOf(HasCallCount("CANCELLED", "BatchRecommend", "", 1),
                                     Not(HasSubstr("answers_total"))));
}

TEST_F(RequestHandlerTest, ShedsLargeRequestsUnderOverloadAndServesSmallOnes) {
  LoadModel();
  // The first batch blocks the only worker, three are queued, and the fifth exceeds the burst size.
  const v1::BatchRecommendRequest request = MakeBatchRequest(1);
  std::array<FakeCallContext, 5> contexts;
  std::array<v1::BatchRecommendResponse, 5> responses;
  std::promise<void> release;
  contexts[0].is_cancelled = [released = release.get_future().share()] {
    released.wait();
    return false;
  };
  handler_.BatchRecommend(contexts[0], request, responses[0]);
  while (handler_.GetLargeQueueSize() > 0) std::this_thread::yield();
  for (int i = 1; i < 5; ++i) handler_.BatchRecommend(contexts[i], request, responses[i]);
  EXPECT_THAT(contexts[4].WaitForStatus(), FailsWith(kResourceExhausted, "overloaded"));
  EXPECT_EQ(handler_.GetLargeQueueSize(), 3);

  FakeCallContext small_context;
  EXPECT_EQ(CallRecommend(small_context), absl::OkStatus());

  // The oldest queued batch is overdue; removing it brings the queue within the burst size.
  release.set_value();
  for (int i = 0; const absl::StatusCode expected : {kOk, kResourceExhausted, kOk, kOk})
    EXPECT_EQ(contexts[i++].WaitForStatus().code(), expected);
  EXPECT_THAT(ScrapeMetrics(), AllOf(HasCallCount("RESOURCE_EXHAUSTED", "BatchRecommend", "", 2),
                                     HasCallCount("OK", "BatchRecommend", "", 3)));
}

}  // namespace
}  // namespace bridgerec
