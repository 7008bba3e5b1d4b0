#include "core/store/version_info.h"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/dataset/dataset.h"
#include "core/store/store.h"
#include "tests/core/store/store_fixture.h"
#include "tests/support/datasets/datasets.h"
#include "tests/support/models/models.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using VersionInfoTest = StoreFixture;

TEST_F(VersionInfoTest, LoadsManifestOfNamedVersion) {
  const v1::Manifest first = PublishTrainedModel();
  AddVersion();
  EXPECT_EQ(ValueOrThrow(LoadManifest(store_, first.version())).DebugString(), first.DebugString());
  EXPECT_THAT(LoadManifest(store_, "missing").status(),
              FailsWith(absl::StatusCode::kNotFound, "cannot load"));
}

TEST_F(VersionInfoTest, LastGoodManifestFallsBackToEarlierVersion) {
  const std::string earlier_name = AddVersion();
  const std::string live_name = AddVersion();
  AddVersion({.publish_check = RejectVersion});
  EXPECT_EQ(ValueOrThrow(LoadLastGoodManifest(store_)).version(), live_name);
  std::filesystem::remove(GetLeasePath(store_, live_name));
  EXPECT_EQ(ValueOrThrow(LoadLastGoodManifest(store_)).version(), earlier_name);
  std::filesystem::remove(GetLeasePath(store_, earlier_name));
  EXPECT_EQ(LoadLastGoodManifest(store_).status().code(), absl::StatusCode::kNotFound);
}

TEST_F(VersionInfoTest, LoadsDomainsWithoutUsers) {
  AddVersion();
  const Dataset& expected = trained_.model.dataset;
  const Dataset actual = ValueOrThrow(LoadLiveDomains(store_));
  EXPECT_EQ(actual.user_ids.size(), 0);
  EXPECT_EQ(actual.event_types.weights, expected.event_types.weights);
  ASSERT_EQ(actual.domains.size(), expected.domains.size());
  for (size_t i = 0; i < actual.domains.size(); ++i) {
    EXPECT_EQ(actual.domains[i].name, expected.domains[i].name);
    EXPECT_EQ(actual.domains[i].item_ids.ids().values, expected.domains[i].item_ids.ids().values);
    EXPECT_EQ(actual.domains[i].index_map.item_indexes(),
              expected.domains[i].index_map.item_indexes());
  }
}

TEST_F(VersionInfoTest, LoadsStoredUser) {
  const std::string name = AddVersion();
  EXPECT_FALSE(ValueOrThrow(LoadStoredUser(store_, name, "unknown")).has_value());

  const Model& model = trained_.model;
  const uint32_t user_index = model.neighbor_pool.user_indexes.at(0);
  const StoredUser user =
      ValueOrThrow(LoadStoredUser(store_, name, model.dataset.user_ids[user_index])).value();
  EXPECT_TRUE(user.is_in_neighbor_index);
  EXPECT_FALSE(user.has_baseline_vectors);
  EXPECT_EQ(user.neighbor_count, model.neighbors[user_index].size());
  const History history = model.dataset.histories[user_index];
  ASSERT_EQ(user.events.size(), history.size());
  for (size_t i = 0; i < history.size(); ++i) {
    const Domain& domain = model.dataset.GetDomainOfItem(history[i].item_index);
    EXPECT_EQ(user.events[i].domain_name, domain.name);
    EXPECT_EQ(user.events[i].item_id, domain.GetItemId(history[i].item_index));
    EXPECT_EQ(user.events[i].rating, 1 + 4 * history[i].rating);  // The scale is 1 to 5.
    EXPECT_EQ(user.events[i].time, history[i].time);
    EXPECT_EQ(user.events[i].weight, history[i].weight);
  }
}

TEST_F(VersionInfoTest, ReportsUserVectorsOfBaseline) {
  TrainOptions options = MakeFastTrainOptions();
  options.model = "cmf";
  trained_ =
      ValueOrThrow(TrainForTest(MakeSampleDataset({"movies", "music"}, 0.1), {"music"}, options));
  const StoredUser user = ValueOrThrow(LoadStoredUser(store_, AddVersion(), "customer-1")).value();
  EXPECT_TRUE(user.has_baseline_vectors);
  EXPECT_FALSE(user.is_in_neighbor_index);
}

}  // namespace
}  // namespace bridgerec
