#include <array>
#include <latch>
#include <new>
#include <thread>
#include <vector>

#include <gmock/gmock.h>

#include "core/base/thread_pool.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

TEST(ThreadPoolTest, RunsEachNestedTaskOnce) {
  const ThreadPool thread_pool(4);
  for (size_t count = 0; count < 200; ++count) {
    std::vector<int> run_counts(3 * count);
    thread_pool.ParallelFor(count, [&](size_t i) {
      thread_pool.ParallelFor(3, [&](size_t j) { ++run_counts[3 * i + j]; });
    });
    ASSERT_EQ(run_counts, std::vector(3 * count, 1));
  }
}

// Each inner task waits for the other, so the test ends only if a second thread runs one.
TEST(ThreadPoolTest, SharesNestedTasksBetweenThreads) {
  const ThreadPool thread_pool(2);
  std::latch both_started(2);
  std::array<std::thread::id, 2> thread_ids;
  const auto record_thread_and_wait = [&](size_t index) {
    thread_ids[index] = std::this_thread::get_id();
    both_started.arrive_and_wait();
  };
  thread_pool.ParallelInvoke({[] {}, [&] { thread_pool.ParallelFor(2, record_thread_and_wait); }});
  EXPECT_NE(thread_ids[0], thread_ids[1]);
}

TEST(ThreadPoolTest, ReturnsLowestFailureAndRethrowsException) {
  const ThreadPool thread_pool(4);
  const auto fail_from_70 = [](size_t i) {
    return i < 70 ? absl::OkStatus() : InvalidArgumentError("at {}.", i);
  };
  EXPECT_THAT(thread_pool.ParallelForWithStatus(1000, fail_from_70), IsInvalidArgument("at 70."));
  EXPECT_THROW(thread_pool.ParallelFor(1000, [](size_t) { throw std::bad_alloc(); }),
               std::bad_alloc);
}

}  // namespace
}  // namespace bridgerec
