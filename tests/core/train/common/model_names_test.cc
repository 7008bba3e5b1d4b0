#include "core/train/common/model_names.h"

#include <gtest/gtest.h>

namespace bridgerec {
namespace {

TEST(ModelNamesTest, ListsDefaultFirstAndFindsEveryName) {
  EXPECT_EQ(ListModelNames().front(), kDefaultModel);
  for (const ModelSpec& spec : kModelSpecs) EXPECT_EQ(FindModelSpec(spec.name), &spec) << spec.name;
  EXPECT_EQ(FindModelSpec("unknown"), nullptr);
}

TEST(ModelNamesTest, ReportsRatingRequirementAndFactorization) {
  EXPECT_EQ(GetRatingRequirement(kBestSellersModel), RatingRequirement::kNone);
  EXPECT_EQ(GetRatingRequirement("tgt"), RatingRequirement::kTargetRatings);
  EXPECT_EQ(GetRatingRequirement("emcdr"), RatingRequirement::kSharedRatings);
  EXPECT_EQ(GetRatingRequirement("unknown"), RatingRequirement::kNone);
  EXPECT_TRUE(UsesMatrixFactorization(kPaperModel));
  EXPECT_FALSE(UsesMatrixFactorization("bias-transfer"));
}

}  // namespace
}  // namespace bridgerec
