#include "core/train/nipt/nipt.h"

#include <cmath>
#include <cstdint>
#include <format>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bridgerec/v1/store.pb.h"
#include "core/dataset/item_index.h"
#include "core/math/random.h"
#include "core/model/head.h"
#include "core/model/model.h"
#include "core/model/scorer.h"
#include "tests/support/datasets/datasets.h"
#include "tests/support/models/models.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

// Returns the validation of the sample's music domain with `source` and the default options.
v1::Validation ValidateMusicFrom(const std::string& source) {
  return ValueOrThrow(TrainForTest(MakeSampleDataset({source, "music"}, 1), {"music"}, {}))
      .record.validation(0);
}

TEST(NiptTest, OutperformsBaselinesWithCorrelatedSource) {
  const v1::Validation validation = ValidateMusicFrom("movies");
  EXPECT_NEAR(validation.shared_users(), 1800, 10);
  EXPECT_NEAR(validation.validation_users(), 180, 40);
  EXPECT_GT(validation.model().ndcg(), 1.8 * validation.baseline().ndcg());
  EXPECT_LT(validation.model().rmse(), 0.9 * validation.baseline().rmse());
}

// If the target events of validation users leaked into their scores, the model would do better.
TEST(NiptTest, MatchesBaselinesWithIndependentSource) {
  const v1::Validation validation = ValidateMusicFrom("garden");
  EXPECT_NEAR(validation.model().ndcg() / validation.baseline().ndcg(), 1, 0.2);
  EXPECT_NEAR(validation.model().rmse() / validation.baseline().rmse(), 1, 0.02);
}

TEST(NiptTest, FailsIfLossIsNotFinite) {
  TrainOptions options = MakeFastTrainOptions();
  options.learning_rate = 1e20F;
  EXPECT_THAT(
      TrainForTest(MakeSampleDataset({"movies", "music"}, 0.1), {"music"}, options).status(),
      FailsWith(absl::StatusCode::kInternal, "the loss is not finite"));
}

TEST(NiptTest, FailsWithoutSharedUsers) {
  Dataset dataset = MakeDataset({{"a", "user,item\n007,x\n"}, {"b", "user,item\n7,y\n"}});
  EXPECT_THAT(TrainForTest(std::move(dataset), {"b"}, {}).status(),
              FailsWith(absl::StatusCode::kFailedPrecondition, "no shared users"));
}

TEST(NiptTest, GivesFiniteScoresOnTinyRandomDatasets) {
  RandomEngine random(5);
  for (int trial = 0; trial < 40; ++trial) {
    std::map<std::string, std::string> csv_by_domain;
    for (const char* domain_name : {"a", "b"}) {
      const bool is_rated = random() % 2 == 0;
      const bool is_timed = random() % 2 == 0;
      std::string& csv = csv_by_domain[domain_name] = "user,item,rating,time\nu0,i0\n";
      for (uint64_t row_count = random() % (trial + 1); row_count > 0; --row_count) {
        csv += std::format("u{},i{},{},{}\n", 1 + random() % 12, random() % 5,
                           is_rated ? std::to_string(random() % 3) : "",
                           is_timed ? std::to_string(random() % 3) : "");
      }
    }
    const Model model =
        ValueOrThrow(TrainForTest(MakeDataset(csv_by_domain), {"b"}, {.step_count = 3})).model;
    const Head& head = model.heads[0];
    const DomainItemIndex item_index(0);
    for (uint32_t user_index = 0; user_index < model.dataset.user_ids.size(); ++user_index) {
      const std::unique_ptr<Scorer> scorer = CreateScorer(model, head, user_index);
      ASSERT_TRUE(std::isfinite(scorer->Score(item_index))) << trial;
      ASSERT_TRUE(head.rating_head.empty() || std::isfinite(scorer->PredictRating(item_index)))
          << trial;
    }
  }
}

TEST(NiptTest, RecordsSelectionsAndValidationsInOrderOfTargets) {
  const std::vector<std::string> targets = {"music", "books", "movies"};
  const v1::TrainingRecord record =
      ValueOrThrow(TrainForTest(MakeSampleDataset(targets, 0.1), targets, MakeFastTrainOptions()))
          .record;
  ASSERT_EQ(record.selections_size(), 3);
  ASSERT_EQ(record.validation_size(), 3);
  for (int index = 0; index < 3; ++index) {
    EXPECT_EQ(record.selections(index).target(), targets[index]);
    EXPECT_EQ(record.validation(index).target(), targets[index]);
  }
}

}  // namespace
}  // namespace bridgerec
