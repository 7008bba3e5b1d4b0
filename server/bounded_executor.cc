#include "server/bounded_executor.h"

#include <utility>

#include "server/thread_priority.h"

namespace bridgerec {
namespace {

// The executor is idle if no task has completed for this long. It is longer than a transport takes
// to read the next call of a backlog, so that a backlog reaches the queue.
constexpr std::chrono::microseconds kIdleThreshold(30);

}  // namespace

BoundedExecutor::BoundedExecutor(const Options& options) : options_(options) {
  workers_.reserve(options.thread_count);
  for (int i = 0; i < options.thread_count; ++i) workers_.emplace_back([this] { RunWorkerLoop(); });
}

BoundedExecutor::~BoundedExecutor() {
  {
    const std::lock_guard lock(mutex_);
    is_stopping_ = true;
  }
  work_available_.notify_all();
}

bool BoundedExecutor::TrySubmit(size_t byte_count, Task task) {
  const auto now = std::chrono::steady_clock::now();
  std::unique_lock lock(mutex_);
  if (options_.run_inline_when_idle && queue_.empty() && running_task_count_ == 0 &&
      now - last_completion_time_ > kIdleThreshold) {
    RunTask(task, /*is_overdue=*/false, lock);
    return true;
  }
  if (IsQueueDelayExceeded(now)) return false;
  if (!queue_.empty() && queued_byte_count_ + byte_count > options_.max_queued_bytes) return false;
  queue_.push_back({std::move(task), now, byte_count});
  queued_byte_count_ += byte_count;
  lock.unlock();
  work_available_.notify_one();
  return true;
}

size_t BoundedExecutor::GetQueueSize() const {
  const std::lock_guard lock(mutex_);
  return queue_.size();
}

bool BoundedExecutor::IsQueueDelayExceeded(std::chrono::steady_clock::time_point now) const {
  return queue_.size() > options_.burst_size &&
         now - queue_.front().enqueue_time > options_.max_queue_delay;
}

void BoundedExecutor::RunTask(const Task& task, bool is_overdue,
                              std::unique_lock<std::mutex>& lock) {
  ++running_task_count_;
  lock.unlock();
  task(is_overdue);
  lock.lock();
  --running_task_count_;
  last_completion_time_ = std::chrono::steady_clock::now();
}

void BoundedExecutor::RunWorkerLoop() {
  IncreaseNiceness(options_.niceness_increment);
  // A worker that wakes on the core of a thread that is reading calls must not preempt it.
  SetBatchScheduling(true);
  std::unique_lock lock(mutex_);
  while (true) {
    work_available_.wait(lock, [&] { return is_stopping_ || !queue_.empty(); });
    if (queue_.empty()) return;
    const bool is_overdue = IsQueueDelayExceeded(std::chrono::steady_clock::now());
    const QueuedTask next = std::move(queue_.front());
    queue_.pop_front();
    queued_byte_count_ -= next.byte_count;
    RunTask(next.task, is_overdue, lock);
  }
}

}  // namespace bridgerec
