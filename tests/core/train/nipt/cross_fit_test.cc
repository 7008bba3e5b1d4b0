#include "core/train/nipt/cross_fit.h"

#include <cstddef>
#include <cstdint>
#include <format>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "core/base/thread_pool.h"
#include "core/dataset/dataset.h"
#include "core/train/common/train_options.h"
#include "core/train/nipt/count_item_statistics.h"
#include "tests/support/datasets/datasets.h"
#include "tests/support/models/models.h"

namespace bridgerec {
namespace {

// Returns a dataset in which each user has one music item that no other user has.
Dataset MakeDatasetWithSingleUserItems() {
  std::string movies = "user,item\n";
  std::string music = movies;
  for (int user = 0; user < 200; ++user) {
    movies += std::format("u{0},a{1}\nu{0},b{2}\n", user, user % 7, user % 11);
    music += std::format("u{0},common{1}\nu{0},single{0}\n", user, user % 5);
  }
  return MakeDataset({{"movies", movies}, {"music", music}});
}

TEST(CrossFitTest, EachFoldHasItsOwnUsersAndEmbeddingsWithoutTheirTargetEvents) {
  const Dataset dataset = MakeDatasetWithSingleUserItems();
  const TrainOptions options = MakeFastTrainOptions();
  const ThreadPool thread_pool(1);
  const TrainContext context{dataset, options, thread_pool};
  const std::vector<bool> all_items(dataset.item_count(), true);
  const OverlapUsers overlap = FindOverlapUsers(dataset, *dataset.FindDomain("music"), all_items);
  const Embedder embedder(context, all_items);
  const ItemStatistics item_statistics = CountItemStatistics(dataset, thread_pool);
  Progress progress;
  const CrossFitInputs inputs{embedder, item_statistics, embedder.EmbedAllEvents(progress)};

  size_t example_count = 0;
  size_t excluded_item_count = 0;
  for (const Fold& fold : CrossFit(context, overlap, inputs, {}, progress)) {
    for (const Example& example : fold.training_examples) {
      EXPECT_EQ(overlap.users[example.overlap_index].fold_index, fold.fold_index);
      EXPECT_FALSE(overlap.users[example.overlap_index].is_validation);
    }
    example_count += fold.training_examples.size() + fold.validation_examples.size();

    // An item has an embedding if and only if it has a positive event outside the fold.
    const std::vector<bool> fold_mask = overlap.BuildFoldMask(fold.fold_index);
    std::vector<bool> has_event(overlap.target->size());
    for (size_t row = 0; row < overlap.target_users.size(); ++row) {
      if (fold_mask[overlap.target_users[row]]) continue;
      for (const DomainEvent& event : overlap.target_events[row]) {
        if (event.is_positive()) has_event[event.item_index.value()] = true;
      }
    }
    for (const DomainItemIndex item_index : overlap.target->indexes()) {
      const uint32_t row = overlap.target->ToItemIndex(item_index).value();
      const bool has_embedding = !fold.item_statistics->embeddings.row(row).isZero();
      EXPECT_EQ(has_embedding, has_event[item_index.value()]) << item_index.value();
      if (!has_embedding && !inputs.reference_embeddings.row(row).isZero()) ++excluded_item_count;
    }
  }
  EXPECT_EQ(example_count, overlap.users.size());
  EXPECT_EQ(excluded_item_count, overlap.users.size());
}

}  // namespace
}  // namespace bridgerec
