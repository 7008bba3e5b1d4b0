#include "cli/output/model_summary.h"

#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "bridgerec/v1/store.pb.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using ::testing::ElementsAre;

TEST(ModelSummaryTest, SortsHyperparametersInManifestJson) {
  v1::Manifest manifest;
  for (const char* name : {"e", "b", "f", "a", "d", "c"}) {
    (*manifest.mutable_training()->mutable_hyperparameters())[name] = 0.5;
  }
  const auto json = nlohmann::ordered_json::parse(ValueOrThrow(FormatManifestJson(manifest, true)));
  std::vector<std::string> names;
  for (const auto& entry : json.at("training").at("hyperparameters").items()) {
    names.push_back(entry.key());
    EXPECT_EQ(entry.value(), 0.5);
  }
  EXPECT_THAT(names, ElementsAre("a", "b", "c", "d", "e", "f"));
}

TEST(ModelSummaryTest, OmitsInternalRecordsFromManifestJson) {
  v1::Manifest manifest;
  manifest.mutable_training()->add_validation()->add_groups();
  const auto json =
      nlohmann::ordered_json::parse(ValueOrThrow(FormatManifestJson(manifest, false)));
  EXPECT_FALSE(json.contains("arrays"));
  EXPECT_FALSE(json.at("training").at("validation").at(0).contains("groups"));
  EXPECT_EQ(json.at("training").at("hyperparameters"), nlohmann::ordered_json::object());
  EXPECT_EQ(json.at("live"), false);
}

}  // namespace
}  // namespace bridgerec
