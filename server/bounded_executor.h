#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace bridgerec {

// Runs tasks on worker threads, from a FIFO queue that is bounded in delay and in memory.
// Thread-safe.
class BoundedExecutor {
 public:
  // `is_overdue` is true if the queue delay limit was exceeded when the task was dequeued. The task
  // should then fail its request without doing the work.
  using Task = std::function<void(bool is_overdue)>;

  struct Options {
    int thread_count = 1;
    int niceness_increment = 0;  // Of the worker threads.
    // The queue delay limit is exceeded while the oldest task has waited longer than
    // max_queue_delay and more than burst_size tasks are queued. The second condition keeps a pause
    // under light load from rejecting anything.
    std::chrono::steady_clock::duration max_queue_delay{};
    size_t burst_size = 0;
    size_t max_queued_bytes = 0;  // An empty queue accepts a task of any size.
    // If true, a task that is submitted to an idle executor runs on the submitting thread, which
    // saves waking a worker.
    bool run_inline_when_idle = false;
  };

  // Starts options.thread_count worker threads.
  explicit BoundedExecutor(const Options& options);

  // Runs the queued tasks and joins the workers.
  ~BoundedExecutor();

  // Queues or runs `task`, which holds `byte_count` bytes of memory while it is queued, and returns
  // true. Returns false, and never runs `task`, if the queue delay limit is exceeded or the queue
  // would exceed max_queued_bytes.
  bool TrySubmit(size_t byte_count, Task task);

  // Returns the number of tasks that have been accepted and have not started.
  size_t GetQueueSize() const;

 private:
  struct QueuedTask {
    Task task;
    std::chrono::steady_clock::time_point enqueue_time;
    size_t byte_count;
  };

  // Requires mutex_ to be held.
  bool IsQueueDelayExceeded(std::chrono::steady_clock::time_point now) const;
  // Releases `lock`, which holds mutex_, while `task` runs.
  void RunTask(const Task& task, bool is_overdue, std::unique_lock<std::mutex>& lock);
  void RunWorkerLoop();

  const Options options_;
  mutable std::mutex mutex_;  // Guards every member below except workers_.
  std::condition_variable work_available_;
  std::deque<QueuedTask> queue_;
  size_t queued_byte_count_ = 0;
  int running_task_count_ = 0;
  std::chrono::steady_clock::time_point last_completion_time_;
  bool is_stopping_ = false;
  std::vector<std::jthread> workers_;  // Last, so that they are joined first.
};

}  // namespace bridgerec
