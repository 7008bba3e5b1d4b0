#include "server/grpc/message_pool.h"

#include <cstddef>
#include <string>

#include <gtest/gtest.h>

#include "bridgerec/v1/recommendation.pb.h"

namespace bridgerec {
namespace {

using ScorePool = MessagePool<v1::ScoreRequest, v1::ScoreResponse>;

// Allocates messages from `pool`, adds `item_count` items with ids of `id_size` bytes, and releases
// them. Returns the item capacity that the response had when it was allocated.
int SimulateCall(ScorePool& pool, int item_count, size_t id_size) {
  auto* const holder = pool.AllocateMessages();
  EXPECT_EQ(holder->request()->ByteSizeLong(), 0);
  EXPECT_EQ(holder->response()->ByteSizeLong(), 0);
  const int initial_capacity = holder->response()->items().Capacity();
  holder->request()->set_user_id("user-1");
  for (int i = 0; i < item_count; ++i) {
    v1::ScoredItem& item = *holder->response()->add_items();
    EXPECT_EQ(item.ByteSizeLong(), 0);
    item.set_item_id(std::string(id_size, 'x'));
    item.set_rating(4);
  }
  holder->Release();
  return initial_capacity;
}

TEST(MessagePoolTest, ReusesCapacityButNotContentsOfSmallCall) {
  ScorePool pool;
  EXPECT_EQ(SimulateCall(pool, 100, 30), 0);
  EXPECT_GE(SimulateCall(pool, 100, 30), 100);
}

TEST(MessagePoolTest, DoesNotRetainMemoryOfManyOrLongItems) {
  ScorePool pool;
  SimulateCall(pool, 5000, 1);
  EXPECT_EQ(SimulateCall(pool, 1, 300'000), 0);
  EXPECT_EQ(SimulateCall(pool, 1, 1), 0);
}

}  // namespace
}  // namespace bridgerec
