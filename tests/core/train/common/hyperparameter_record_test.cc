#include "core/train/common/hyperparameter_record.h"

#include <cstddef>

#include <gtest/gtest.h>

#include "bridgerec/v1/store.pb.h"

namespace bridgerec {
namespace {

TEST(RecordHyperparameterTest, RecordsFloatAsShortestDecimal) {
  v1::TrainingRecord record;
  RecordHyperparameter("learning_rate", 0.02F, record);
  RecordHyperparameter("epsilon", 1e-8F, record);
  EXPECT_EQ(record.hyperparameters().at("learning_rate"), 0.02);
  EXPECT_EQ(record.hyperparameters().at("epsilon"), 1e-8);
}

TEST(RecordHyperparameterTest, RecordsDoubleIntegerAndBooleanExactly) {
  v1::TrainingRecord record;
  RecordHyperparameter("fraction", 1.0 / 3, record);
  RecordHyperparameter("event_count", size_t{16'777'217}, record);
  RecordHyperparameter("is_enabled", true, record);
  EXPECT_EQ(record.hyperparameters().at("fraction"), 1.0 / 3);
  EXPECT_EQ(record.hyperparameters().at("event_count"), 16'777'217);
  EXPECT_EQ(record.hyperparameters().at("is_enabled"), 1);
}

}  // namespace
}  // namespace bridgerec
