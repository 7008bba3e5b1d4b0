#include <stop_token>
#include <string>
#include <thread>

#include <gmock/gmock.h>

#include "core/serving/model_manager.h"
#include "core/store/activation.h"
#include "core/store/publish.h"
#include "core/store/store.h"
#include "core/store/writer.h"
#include "tests/core/serving/model_manager_fixture.h"
#include "tests/support/models/models.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using ModelManagerConcurrencyTest = ModelManagerTest;

TEST_F(ModelManagerConcurrencyTest, ServesEachRequestFromOneVersionDuringSwaps) {
  const std::string first_response = GetExpectedResponse();
  TrainOptions options = MakeFastTrainOptions();
  options.recency = 2;
  TrainResult retrained =
      ValueOrThrow(TrainForTest(TrainSmallModel().model.dataset, {"music"}, options));
  ValueOrThrow(PublishModel(store_, retrained.model, retrained.record));
  const std::string second_response = GetExpectedResponse();
  ASSERT_NE(first_response, second_response);
  ModelManager manager(store_, "");
  manager.Refresh();
  const auto send_requests = [&](const std::stop_token& stop_token) {
    while (!stop_token.stop_requested())
      ASSERT_THAT(GetResponse(manager), ::testing::AnyOf(first_response, second_response));
  };
  const std::jthread first_thread(send_requests);
  const std::jthread second_thread(send_requests);
  for (int swap_index = 0; swap_index < 10; ++swap_index) {
    ThrowIfError(SetLiveVersion(*ValueOrThrow(StoreWriter::Open(store_)),
                                ListVersions(store_)[1 + swap_index % 2]));
    EXPECT_TRUE(manager.Refresh().changed);
  }
}

}  // namespace
}  // namespace bridgerec
