#include <chrono>
#include <future>
#include <memory>
#include <thread>
#include <vector>

#include <gmock/gmock.h>

#include "server/bounded_executor.h"

namespace bridgerec {
namespace {

using ::testing::ElementsAre;

constexpr BoundedExecutor::Options kLongDelayOptions{.max_queue_delay = std::chrono::hours(1),
                                                     .max_queued_bytes = 100};

// Submits a task to `executor`, and returns the id of the thread that ran it.
std::thread::id GetTaskThreadId(BoundedExecutor& executor) {
  const auto thread_id = std::make_shared<std::promise<std::thread::id>>();
  std::future<std::thread::id> result = thread_id->get_future();
  EXPECT_TRUE(executor.TrySubmit(
      1, [thread_id](bool) { thread_id->set_value(std::this_thread::get_id()); }));
  return result.get();
}

TEST(BoundedExecutorTest, RunsInlineOnlyIfEnabledAndIdle) {
  BoundedExecutor queueing_executor(kLongDelayOptions);
  EXPECT_NE(GetTaskThreadId(queueing_executor), std::this_thread::get_id());

  BoundedExecutor::Options options = kLongDelayOptions;
  options.run_inline_when_idle = true;
  BoundedExecutor inline_executor(options);
  std::thread::id outer_thread_id;
  std::thread::id nested_thread_id;
  ASSERT_TRUE(inline_executor.TrySubmit(1, [&](bool) {
    outer_thread_id = std::this_thread::get_id();
    nested_thread_id = GetTaskThreadId(inline_executor);
  }));
  EXPECT_EQ(outer_thread_id, std::this_thread::get_id());
  EXPECT_NE(nested_thread_id, std::this_thread::get_id());
}

TEST(BoundedExecutorTest, RejectsWhenFullAndRunsAcceptedTasksInOrder) {
  std::vector<int> execution_order;
  std::promise<void> started;
  std::promise<void> release;
  {
    BoundedExecutor executor(kLongDelayOptions);
    executor.TrySubmit(1, [&, released = release.get_future().share()](bool) {
      started.set_value();
      released.wait();
    });
    started.get_future().wait();
    EXPECT_TRUE(executor.TrySubmit(60, [&](bool) { execution_order.push_back(1); }));
    EXPECT_FALSE(executor.TrySubmit(41, [&](bool) { execution_order.push_back(2); }));
    EXPECT_TRUE(executor.TrySubmit(40, [&](bool) { execution_order.push_back(3); }));
    release.set_value();
  }
  EXPECT_THAT(execution_order, ElementsAre(1, 3));
}

TEST(BoundedExecutorTest, RejectsOnlyPastDelayAndBurstLimitsOrMemoryLimit) {
  std::promise<void> started;
  std::promise<void> release;
  std::vector<bool> overdue_flags;
  const auto record_overdue = [&](bool is_overdue) { overdue_flags.push_back(is_overdue); };
  {
    BoundedExecutor executor({.burst_size = 2, .max_queued_bytes = 100});
    ASSERT_TRUE(executor.TrySubmit(1, [&, released = release.get_future().share()](bool) {
      started.set_value();
      released.wait();
    }));
    started.get_future().wait();
    EXPECT_TRUE(executor.TrySubmit(60, record_overdue));
    EXPECT_FALSE(executor.TrySubmit(60, record_overdue));
    for (const bool expected : {true, true, false})
      EXPECT_EQ(executor.TrySubmit(1, record_overdue), expected);
    release.set_value();
  }
  EXPECT_THAT(overdue_flags, ElementsAre(true, false, false));
}

}  // namespace
}  // namespace bridgerec
