#pragma once

#include <memory>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "core/base/thread_pool.h"
#include "core/dataset/catalog.h"
#include "core/serving/model_manager.h"
#include "core/store/catalog_store.h"
#include "core/store/erasure.h"
#include "core/store/publish.h"
#include "core/store/writer.h"
#include "tests/support/files.h"
#include "tests/support/models/models.h"
#include "tests/support/requests.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {

// Provides a store with two versions, a catalog in which the best seller is unavailable, and the
// erased user "customer-1".
class ModelManagerTest : public ::testing::Test {
 protected:
  ModelManagerTest() {
    TrainResult trained = TrainSmallModel();
    const Domain& music = trained.model.dataset.domains[1];
    Catalog catalog;
    for (const DomainItemIndex item_index : music.indexes())
      catalog.sections["music"][music.GetItemId(item_index)].available = item_index.value() > 0;
    ValueOrThrow(WriteCatalog(*ValueOrThrow(StoreWriter::OpenOrCreate(store_)), catalog));
    for (int i = 0; i < 2; ++i) ValueOrThrow(PublishModel(store_, trained.model, trained.record));
    EraseUser("customer-1");
  }

  // Erases `user_id` from the store.
  void EraseUser(const std::string& user_id) const {
    ValueOrThrow(EraseUsersFromStore(*ValueOrThrow(StoreWriter::Open(store_)), std::vector{user_id},
                                     ThreadPool(1)));
  }

  // Returns the serialized response of `manager` for the erased user, without its model_version, or
  // an empty string if no model is loaded.
  static std::string GetResponse(const ModelManager& manager) {
    const std::shared_ptr<const Recommender> recommender = manager.GetRecommender();
    if (recommender == nullptr) return "";
    v1::RecommendRequest request = MakeRequest("customer-1");
    request.set_page_size(1000);
    v1::RecommendResponse response;
    ThrowIfError(recommender->Recommend(request, response));
    response.clear_model_version();
    return response.SerializeAsString();
  }

  // Returns GetResponse of a new manager of the store as it is now.
  std::string GetExpectedResponse() const {
    ModelManager manager(store_, "");
    ThrowIfError(manager.Refresh().load_status);
    return GetResponse(manager);
  }

  const TempDirectory temp_directory_;
  const std::string store_ = temp_directory_ / "store";
};

}  // namespace bridgerec
