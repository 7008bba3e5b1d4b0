
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bridgerec/v1/store.pb.h"
#include "core/dataset/dataset.h"
#include "tests/support/datasets/datasets.h"
#include "tests/support/models/models.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

TEST(TrainBaselineTest, RatingModelRejectsDatasetWithoutRatings) {
  const Dataset dataset = MakeDataset({{"a", "user,item\nu,x\n"}, {"b", "user,item\nu,y\n"}});
  EXPECT_THAT(TrainForTest(dataset, {"b"}, {.model = "emcdr"}).status(),
              IsInvalidArgument("emcdr needs ratings"));
  EXPECT_TRUE(TrainForTest(dataset, {"b"}, {.model = "best-sellers"}).ok());
}

TEST(TrainBaselineTest, RecordsOnlyHyperparametersOfTrainedModel) {
  const v1::TrainingRecord record =
      ValueOrThrow(TrainForTest(MakeSampleDataset({"movies", "music"}, 0.1), {"music"},
                                {.model = "sscdr", .use_gmf = true}))
          .record;
  const auto& hyperparameters = record.hyperparameters();
  EXPECT_EQ(hyperparameters.at("use_gmf"), 1);
  EXPECT_EQ(hyperparameters.at("factorization.l2_penalty"), 20);
  EXPECT_EQ(hyperparameters.at("mapping.learning_rate"), 0.01);
  EXPECT_EQ(hyperparameters.at("sscdr.triplet_margin"), 0.1);
  for (const char* unused_name :
       {"ptupcdr.meta_unit_count", "attended_item_count", "source_selection.min_z_score"}) {
    EXPECT_EQ(hyperparameters.count(unused_name), 0) << unused_name;
  }
}

}  // namespace
}  // namespace bridgerec
