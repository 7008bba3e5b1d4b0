#include "tests/bench/workloads.h"

#include <random>

#include "bridgerec/v1/recommendation.pb.h"
#include "core/dataset/dataset.h"
#include "core/dataset/domain.h"
#include "core/dataset/event.h"
#include "core/dataset/item_index.h"
#include "core/serving/recommender.h"
#include "core/store/version.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

constexpr size_t kDefaultRequestCount = 4000;

// Generates random requests for the first target of a Recommender, which must outlive it.
class RequestGenerator {
 public:
  explicit RequestGenerator(const Recommender& recommender)
      : recommender_(recommender),
        dataset_(recommender.version()->model.dataset),
        target_(dataset_.domains[recommender.manifest().heads(0).domain()]) {}

  template <typename Request = v1::RecommendRequest>
  Request MakeStoredUserRequest() {
    Request request;
    request.set_target_domain(target_.name);
    request.mutable_user_id()->assign(dataset_.user_ids[random_() % dataset_.user_ids.size()]);
    return request;
  }

  // Returns a request without a user id, with `event_count` source events of stored users.
  v1::RecommendRequest MakeInlineHistoryRequest(int event_count) {
    v1::RecommendRequest request;
    request.set_target_domain(target_.name);
    for (size_t user_index = random_(); request.history_size() < event_count; ++user_index) {
      for (const Event& event : dataset_.histories[user_index % dataset_.histories.size()]) {
        if (!target_.Contains(event.item_index) && request.history_size() < event_count)
          SetDomainAndItemId(event.item_index, *request.add_history());
      }
    }
    return request;
  }

  v1::ScoreRequest MakeScoreRequest(int item_count) {
    auto request = MakeStoredUserRequest<v1::ScoreRequest>();
    while (request.item_ids_size() < item_count) request.add_item_ids(SampleTargetItemId());
    return request;
  }

  v1::RecommendRequest MakeFilteredRequest(const std::string& category) {
    v1::RecommendRequest request = MakeStoredUserRequest();
    if (!category.empty()) request.add_categories(category);
    while (request.exclude_item_ids_size() < 20) request.add_exclude_item_ids(SampleTargetItemId());
    return request;
  }

  v1::RecommendRequest MakeThirdPageRequest() {
    v1::RecommendRequest request = MakePageSizeRequest(20);
    v1::RecommendResponse first_two_pages;
    ThrowIfError(recommender_.Recommend(request, first_two_pages));
    request.set_page_size(10);
    request.set_page_token(first_two_pages.next_page_token());
    return request;
  }

  v1::RecommendRequest MakeExplainRequest() {
    v1::RecommendRequest request = MakeStoredUserRequest();
    request.set_explain(true);
    return request;
  }

  v1::RecommendRequest MakePageSizeRequest(int page_size) {
    v1::RecommendRequest request = MakeStoredUserRequest();
    request.set_page_size(page_size);
    return request;
  }

  // Returns a request for the item of a random event, so that popular items are more frequent.
  v1::SimilarItemsRequest MakeSimilarItemsRequest() {
    v1::SimilarItemsRequest request;
    request.set_target_domain(target_.name);
    const std::vector<Event>& events = dataset_.histories.values;
    SetDomainAndItemId(events[random_() % events.size()].item_index, request);
    return request;
  }

 private:
  void SetDomainAndItemId(ItemIndex item_index, auto& message) const {
    const Domain& domain = dataset_.GetDomainOfItem(item_index);
    message.set_domain(domain.name);
    message.mutable_item_id()->assign(domain.GetItemId(item_index));
  }

  std::string SampleTargetItemId() {
    return std::string(target_.item_ids[random_() % target_.size()]);
  }

  const Recommender& recommender_;
  const Dataset& dataset_;
  const Domain& target_;
  std::mt19937_64 random_{std::random_device()()};
};

// Returns a plan that calls `method` with `request_count` results of make_request(), and expects
// `expected_item_count` items in each response.
template <typename Response = v1::RecommendResponse>
LoadTestPlan BuildPlan(const std::string& method, int expected_item_count, const auto& make_request,
                       size_t request_count = kDefaultRequestCount) {
  LoadTestPlan plan{.method = "/bridgerec.v1.RecommendationService/" + method};
  while (plan.requests.size() < request_count)
    plan.requests.push_back(make_request().SerializeAsString());
  plan.validate_response = [expected_item_count](const std::string& bytes) {
    Response response;
    return response.ParseFromString(bytes) && response.items_size() == expected_item_count;
  };
  return plan;
}

}  // namespace

std::vector<Workload> BuildWorkloads(const Recommender& recommender, const std::string& category) {
  RequestGenerator generator(recommender);
  const std::string empty_call = "empty call";
  const std::string recommend = "Recommend";
  const LoadTestPlan health_check_plan{
      .method = "/grpc.health.v1.Health/Check",
      .requests = {""},
      .validate_response = [](const std::string& bytes) { return bytes == "\x08\x01"; }};
  const auto make_long_history_request = [&] { return generator.MakeInlineHistoryRequest(2000); };
  return {
      {empty_call, empty_call, health_check_plan},
      {recommend, empty_call,
       BuildPlan("Recommend", 10, [&] { return generator.MakeStoredUserRequest(); })},
      {"inline history of 5", empty_call,
       BuildPlan("Recommend", 10, [&] { return generator.MakeInlineHistoryRequest(5); })},
      {"Score of 100", empty_call,
       BuildPlan<v1::ScoreResponse>("Score", 100, [&] { return generator.MakeScoreRequest(100); })},
      {category.empty() ? "20 excluded" : "a category, 20 excluded", recommend,
       BuildPlan("Recommend", 10, [&] { return generator.MakeFilteredRequest(category); })},
      {"third page", recommend,
       BuildPlan("Recommend", 10, [&] { return generator.MakeThirdPageRequest(); })},
      {"explain", recommend,
       BuildPlan("Recommend", 10, [&] { return generator.MakeExplainRequest(); })},
      {"SimilarItems", recommend,
       BuildPlan<v1::SimilarItemsResponse>("SimilarItems", 10,
                                           [&] { return generator.MakeSimilarItemsRequest(); })},
      {"history of 2,000", recommend,
       BuildPlan("Recommend", 10, make_long_history_request, /*request_count=*/100)},
      {"page of 500", recommend,
       BuildPlan("Recommend", 500, [&] { return generator.MakePageSizeRequest(500); })},
  };
}

}  // namespace bridgerec
