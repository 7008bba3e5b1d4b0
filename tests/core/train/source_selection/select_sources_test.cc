#include "core/train/source_selection/select_sources.h"

#include <cstdint>
#include <optional>
#include <ranges>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/dataset/event.h"
#include "core/model/head.h"
#include "core/model/model.h"
#include "core/model/scorer.h"
#include "core/retrieval/hit.h"
#include "core/retrieval/item_mask.h"
#include "tests/support/datasets/datasets.h"
#include "tests/support/models/models.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

using ::testing::ElementsAre;

TEST(SelectSourcesTest, DropsUnrelatedDomainWhoseEventsThenChangeNoRanking) {
  const TrainResult result =
      ValueOrThrow(TrainForTest(MakeSampleDataset({"books", "garden", "movies", "music"}, 0.5),
                                {"movies", "music"}, MakeFastTrainOptions()));
  const Model& model = result.model;
  EXPECT_THAT(model.heads[0].source_domain_indexes, ElementsAre(0, 3));
  const Head& music_head = model.heads[1];
  EXPECT_THAT(music_head.source_domain_indexes, ElementsAre(0, 2));
  EXPECT_EQ(result.record.hyperparameters().at("source_selection.min_z_score"), 2.5);

  const auto find_top_items = [&](std::optional<uint32_t> user_index, History history) {
    return CreateScorer(model, music_head, user_index, history)
        ->FindTopItems(5, ItemMask(music_head.ranking_index.size()));
  };
  const Domain& garden = model.dataset.domains[1];
  int garden_user_count = 0;
  for (uint32_t user_index = 0; user_index < model.dataset.user_ids.size(); user_index += 7) {
    std::vector<Event> other_events(std::from_range, model.dataset.histories[user_index]);
    const auto is_garden_event = [&](const Event& event) {
      return garden.Contains(event.item_index);
    };
    if (std::erase_if(other_events, is_garden_event) > 0) ++garden_user_count;
    ASSERT_EQ(find_top_items(user_index, {}), find_top_items(std::nullopt, other_events));
  }
  EXPECT_GT(garden_user_count, 100);
  const Event garden_event{garden.ToItemIndex(DomainItemIndex(0))};
  EXPECT_EQ(find_top_items(std::nullopt, {&garden_event, 1}), find_top_items(std::nullopt, {}));
}

TEST(SelectSourcesTest, RecordsNoHyperparametersWithoutAutomaticSelection) {
  v1::TrainingRecord record;
  record.add_selections()->set_automatic(false);
  RecordSourceSelectionHyperparameters(record);
  EXPECT_TRUE(record.hyperparameters().empty());
}

}  // namespace
}  // namespace bridgerec
