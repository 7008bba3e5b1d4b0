#include <cstdint>
#include <format>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include "bridgerec/v1/store.pb.h"
#include "core/dataset/dataset.h"
#include "core/model/model.h"
#include "core/model/scorer.h"
#include "core/retrieval/hit.h"
#include "core/retrieval/item_mask.h"
#include "tests/support/datasets/datasets.h"
#include "tests/support/models/models.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

// The targets share embeddings, so leakage would appear as a gain for the unrelated domain.
TEST(DefaultModelTest, ValidatesSeveralTargetsWithoutLeakage) {
  const v1::TrainingRecord record =
      ValueOrThrow(TrainForTest(MakeSampleDataset({"garden", "movies", "music"}, 1),
                                {"garden", "music"}, {}))
          .record;
  const auto compute_ndcg_ratio = [&](int target_index) {
    const v1::Validation& validation = record.validation(target_index);
    return validation.model().ndcg() / validation.baseline().ndcg();
  };
  EXPECT_NEAR(compute_ndcg_ratio(0), 1, 0.2);
  EXPECT_GT(compute_ndcg_ratio(1), 1.8);
}

TEST(DefaultModelTest, RanksRecentBestSellerAboveOlderOneWithMoreSales) {
  std::string movies_csv = "user,item\n";
  std::string music_csv = "user,item,time\n";
  for (int user = 0; user < 200; ++user) {
    movies_csv += std::format("{},movie\n", user);
    music_csv += std::format("{},{},{}\n", user, user < 115 ? "old" : "new", user);
  }
  const Dataset dataset =
      MakeDataset({{"movies", movies_csv + "cold,movie\n"}, {"music", music_csv}});
  const uint32_t cold_user_index = dataset.user_ids.Find("cold").value();
  for (const auto& [options, expected_item_id] :
       {std::pair(TrainOptions{}, "new"), {TrainOptions{.recency = 0}, "old"}}) {
    const Model model = ValueOrThrow(TrainForTest(dataset, {"music"}, options)).model;
    for (const std::optional<uint32_t> user_index :
         {std::optional<uint32_t>(), std::optional(cold_user_index)}) {
      const std::vector<Hit> hits =
          CreateScorer(model, model.heads[0], user_index)->FindTopItems(1, ItemMask(2));
      EXPECT_EQ(dataset.domains[1].GetItemId(hits[0].item_index), expected_item_id);
    }
  }
}

}  // namespace
}  // namespace bridgerec
