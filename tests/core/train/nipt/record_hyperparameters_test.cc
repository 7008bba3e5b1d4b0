#include "core/train/nipt/record_hyperparameters.h"

#include <format>
#include <set>
#include <string>
#include <string_view>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bridgerec/v1/store.pb.h"
#include "core/train/nipt/hyperparameters.h"
#include "tests/support/models/models.h"

namespace bridgerec {
namespace {

// With the compile-time check of the field counts, this shows that no field is omitted.
TEST(RecordHyperparametersTest, RecordsEachFieldOnceUnderItsOwnName) {
  v1::TrainingRecord record;
  RecordNiptHyperparameters({}, record);
  std::set<const void*> fields;
  std::set<std::string> names;
  kNiptHyperparameters.ForEachField([&](std::string_view group_name, const auto& group) {
    group.ForEachField([&](std::string_view field_name, const auto& field) {
      const std::string name = std::format("{}.{}", group_name, field_name);
      EXPECT_TRUE(fields.insert(&field).second) << name;
      EXPECT_TRUE(names.insert(name).second) << name;
      if constexpr (requires { field.back(); }) {
        EXPECT_EQ(record.hyperparameters().at(std::format("{}.{}", name, field.size() - 1)),
                  field.back());
      } else {
        EXPECT_FLOAT_EQ(record.hyperparameters().at(name), field) << name;
      }
    });
  });
  for (const auto& [name, value] : record.hyperparameters())
    EXPECT_THAT(name, testing::MatchesRegex("[a-z0-9_.]+"));
}

TEST(RecordHyperparametersTest, TrainingRecordsOptionsAndConstantsAsShortestDecimals) {
  const v1::TrainingRecord record = TrainSmallModel().record;
  const auto& hyperparameters = record.hyperparameters();
  EXPECT_EQ(hyperparameters.at("step_count"), MakeFastTrainOptions().step_count);
  EXPECT_EQ(hyperparameters.at("use_attention"), 1);
  EXPECT_EQ(hyperparameters.at("learning_rate"), 0.02);
  EXPECT_EQ(hyperparameters.at("embedding.iterations"), 8);
  EXPECT_EQ(hyperparameters.at("embedding.user_damping_exponent"), -0.38);
  EXPECT_EQ(hyperparameters.at("user_features.max_event_count"), 1000);
}

}  // namespace
}  // namespace bridgerec
