#include "server/admin_handler.h"

#include <chrono>
#include <filesystem>

#include <gmock/gmock.h>

#include "bridgerec/v1/admin.pb.h"
#include "server/store_watcher.h"
#include "tests/server/handler_fixture.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using ::testing::ElementsAre;
using enum absl::StatusCode;

class AdminHandlerTest : public HandlerFixture {
 protected:
  AdminHandlerTest() {
    store_watcher_.Start(std::chrono::hours(1),
                         {.refresh_credentials = [] { return false; }, .on_model_changed = [] {}});
  }

  StoreWatcher store_watcher_{model_manager_, registry_};
  const AdminHandler handler_{model_manager_, authorizer_, store_watcher_};
};

TEST_F(AdminHandlerTest, RequiresAdminToken) {
  v1::GetModelResponse get_response;
  EXPECT_EQ(handler_.GetModel("", get_response).code(), kUnauthenticated);
  EXPECT_EQ(handler_.GetModel(kClientAuthorization, get_response).code(), kPermissionDenied);
  EXPECT_FALSE(get_response.has_model());
  v1::ReloadModelResponse reload_response;
  EXPECT_EQ(handler_.ReloadModel("", reload_response).code(), kUnauthenticated);
  EXPECT_EQ(handler_.ReloadModel(kClientAuthorization, reload_response).code(), kPermissionDenied);
  EXPECT_EQ(model_manager_.GetRecommender(), nullptr);
}

TEST_F(AdminHandlerTest, ReloadLoadsAndDescribesModel) {
  v1::GetModelResponse get_response;
  ThrowIfError(handler_.GetModel(kAdminAuthorization, get_response));
  EXPECT_EQ(get_response.model().version(), "");

  v1::ReloadModelResponse response;
  ThrowIfError(handler_.ReloadModel(kAdminAuthorization, response));
  EXPECT_TRUE(response.changed());
  EXPECT_EQ(response.model().version(), model_manager_.GetRecommender()->manifest().version());
  ASSERT_EQ(response.model().targets_size(), 1);
  EXPECT_EQ(response.model().targets(0).name(), "music");
  EXPECT_THAT(response.model().targets(0).sources(), ElementsAre("movies"));

  ThrowIfError(handler_.ReloadModel(kAdminAuthorization, response));
  EXPECT_FALSE(response.changed());
}

TEST_F(AdminHandlerTest, ReloadFailsIfStoreIsMissingOrServerIsStopping) {
  std::filesystem::remove_all(store_path_);
  v1::ReloadModelResponse response;
  EXPECT_EQ(handler_.ReloadModel(kAdminAuthorization, response).code(), kFailedPrecondition);
  v1::GetModelResponse get_response;
  ThrowIfError(handler_.GetModel(kAdminAuthorization, get_response));
  EXPECT_NE(get_response.model().problem(), "");

  store_watcher_.Stop();
  EXPECT_THAT(handler_.ReloadModel(kAdminAuthorization, response),
              FailsWith(kFailedPrecondition, "stopping"));
}

}  // namespace
}  // namespace bridgerec
