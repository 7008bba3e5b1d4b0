#include "core/features/user_features.h"

#include <vector>

#include <gtest/gtest.h>

#include "core/dataset/event.h"
#include "core/dataset/item_index.h"
#include "core/math/matrix.h"

namespace bridgerec {
namespace {

TEST(FoldInTest, ReturnsUnitVectorOfRecentEventsOnly) {
  const Matrix embeddings{{100, 0}, {0, 2}};
  std::vector<Event> history(kMaxFeatureEvents, {.item_index = ItemIndex(1)});
  history.insert(history.begin(), {.item_index = ItemIndex(0)});
  EXPECT_EQ(FoldIn(embeddings, history), (Vector{{0, 1}}));
}

}  // namespace
}  // namespace bridgerec
