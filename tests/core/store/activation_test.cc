#include "core/store/activation.h"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/store/publish.h"
#include "core/store/store.h"
#include "core/store/version.h"
#include "tests/core/store/store_fixture.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using ::testing::ElementsAre;

using ActivationTest = StoreFixture;

TEST_F(ActivationTest, PruneKeepsLivePreviousAndLeasedVersions) {
  const std::vector<std::string> names = {AddVersion(), AddVersion(), AddVersion(), AddVersion()};
  const PublishOptions rejecting_options{.publish_check = RejectVersion, .keep_count = 1};
  std::optional<Version> leased_version = ValueOrThrow(LoadVersion(store_, names[0]));
  AddVersion(rejecting_options);
  const std::string newest_name = AddVersion(rejecting_options);
  EXPECT_THAT(ListVersions(store_), ElementsAre(names[0], names[2], names[3], newest_name));
  leased_version.reset();
  EXPECT_THAT(ValueOrThrow(PruneVersions(*OpenWriter(), 0)), ElementsAre(names[0], newest_name));
}

TEST_F(ActivationTest, RollbackSkipsNeverLiveAndCorruptVersions) {
  const std::vector<std::string> names = {AddVersion(), AddVersion(), AddVersion(),
                                          AddVersion({.publish_check = RejectVersion}),
                                          AddVersion()};
  EXPECT_EQ(ValueOrThrow(RollBackVersion(*OpenWriter(), "")), names[2]);
  std::filesystem::remove(GetLeasePath(store_, names[1]));
  EXPECT_EQ(ValueOrThrow(RollBackVersion(*OpenWriter(), "")), names[0]);
  EXPECT_THAT(RollBackVersion(*OpenWriter(), "").status(),
              FailsWith(absl::StatusCode::kFailedPrecondition, "no kept version"));
  EXPECT_FALSE(ActivateVersion(*OpenWriter(), names[1]).ok());
  EXPECT_FALSE(ActivateVersion(*OpenWriter(), "../versions").ok());
  EXPECT_EQ(ValueOrThrow(GetLiveVersionName(store_)), names[0]);
}

TEST_F(ActivationTest, ReleasingHoldDoesNotRestoreRolledBackVersion) {
  const std::vector<std::string> names = {AddVersion(), AddVersion()};
  ValueOrThrow(RollBackVersion(*OpenWriter(), ""));
  EXPECT_EQ(ValueOrThrow(ActivateVersion(*OpenWriter(), "")), names[0]);
  EXPECT_FALSE(IsHeld(store_));
  EXPECT_EQ(ValueOrThrow(ActivateVersion(*OpenWriter(), "")), names[0]);

  ValueOrThrow(ActivateVersion(*OpenWriter(), names[1]));
  ValueOrThrow(RollBackVersion(*OpenWriter(), ""));
  const std::string retrained_name = AddVersion();
  EXPECT_EQ(ValueOrThrow(ActivateVersion(*OpenWriter(), "")), retrained_name);
}

}  // namespace
}  // namespace bridgerec
