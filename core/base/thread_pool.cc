#include "core/base/thread_pool.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <condition_variable>
#include <exception>
#include <fstream>
#include <mutex>
#include <thread>
#include <vector>

#include <cblas.h>
#include <omp.h>

namespace bridgerec {

// Not OpenMP: its threads spin at a barrier that all must reach, which on a busy machine costs
// several times the work. Here the caller waits only for workers that have claimed a task.
class ThreadPool::Impl {
 public:
  explicit Impl(int worker_count) {
    threads_.reserve(worker_count);
    for (int i = 0; i < worker_count; ++i)
      threads_.emplace_back([this](const std::stop_token& stop) { RunWorker(stop); });
  }

  void Run(size_t count, absl::FunctionRef<void(size_t)> task) {
    Job job{count, task};
    std::unique_lock lock(mutex_);
    job.id = ++last_job_id_;
    jobs_.push_back(&job);
    lock.unlock();
    if (count > 1) state_changed_.notify_all();
    RunTasks(job);
    lock.lock();
    // Later jobs may be nested in this one. An earlier job could block this thread for too long.
    while (job.worker_count > 0) {
      if (!TryJoinJob(job.id, lock)) state_changed_.wait(lock);
    }
    std::erase(jobs_, &job);
    if (job.exception) std::rethrow_exception(job.exception);
  }

 private:
  struct Job {
    size_t count;
    absl::FunctionRef<void(size_t)> task;
    uint64_t id = 0;
    std::atomic<size_t> next_index = 0;
    int worker_count = 0;
    std::exception_ptr exception;
  };

  void RunTasks(Job& job) {
    try {
      for (size_t index = job.next_index++; index < job.count; index = job.next_index++)
        job.task(index);
    } catch (...) {
      const std::lock_guard lock(mutex_);
      job.next_index = job.count;
      job.exception = std::current_exception();
    }
  }

  // Returns the earliest job with an id above `after_id` that has unclaimed tasks, or null.
  Job* FindOpenJob(uint64_t after_id) const {
    const auto found = std::ranges::find_if(
        jobs_, [&](const Job* job) { return job->id > after_id && job->next_index < job->count; });
    return found == jobs_.end() ? nullptr : *found;
  }

  // Runs tasks of FindOpenJob(after_id), with `lock` released. Returns false if there is no such
  // job.
  bool TryJoinJob(uint64_t after_id, std::unique_lock<std::mutex>& lock) {
    Job* job = FindOpenJob(after_id);
    if (job == nullptr) return false;
    ++job->worker_count;
    lock.unlock();
    RunTasks(*job);
    lock.lock();
    if (--job->worker_count == 0) state_changed_.notify_all();
    return true;
  }

  void RunWorker(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (state_changed_.wait(lock, stop, [&] { return FindOpenJob(0) != nullptr; }))
      TryJoinJob(0, lock);
  }

  std::mutex mutex_;
  std::condition_variable_any state_changed_;
  std::vector<Job*> jobs_;
  uint64_t last_job_id_ = 0;
  std::vector<std::jthread> threads_;
};

ThreadPool::ThreadPool(int thread_count)
    : thread_count_(ResolveThreadCount(thread_count)),
      impl_(std::make_shared<Impl>(thread_count_ - 1)) {
  UseSingleThreadedBlas();
}

void ThreadPool::ParallelFor(size_t count, absl::FunctionRef<void(size_t)> task) const {
  impl_->Run(count, task);
}

absl::Status ThreadPool::ParallelForWithStatus(size_t count,
                                               absl::FunctionRef<absl::Status(size_t)> task) const {
  std::atomic<size_t> failed_index = count;
  std::mutex mutex;
  absl::Status error;
  ParallelFor(count, [&](size_t index) {
    if (index > failed_index) return;
    const absl::Status status = task(index);
    if (status.ok()) return;
    const std::lock_guard lock(mutex);
    if (index < failed_index) {
      failed_index = index;
      error = status;
    }
  });
  return error;
}

void ThreadPool::ParallelInvoke(std::initializer_list<absl::FunctionRef<void()>> tasks) const {
  ParallelFor(tasks.size(), [&](size_t index) { tasks.begin()[index](); });
}

void ThreadPool::ParallelForRanges(size_t count, size_t grain_size,
                                   absl::FunctionRef<void(size_t, size_t)> task) const {
  ParallelFor((count + grain_size - 1) / grain_size, [&](size_t range) {
    task(range * grain_size, std::min(grain_size, count - range * grain_size));
  });
}

int ResolveThreadCount(int requested_count) {
  if (requested_count > 0) return requested_count;
  // A container sees its own cgroup at the root. "max" does not parse, and -1 means no limit.
  double quota = 0;
  double period = 0;
  if (!(std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period)) {
    std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_quota_us") >> quota;
    std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_period_us") >> period;
  }
  const int core_count = omp_get_num_procs();
  return quota > 0 && period > 0 ? std::min(core_count, static_cast<int>(std::ceil(quota / period)))
                                 : core_count;
}

void UseSingleThreadedBlas() { openblas_set_num_threads(1); }

}  // namespace bridgerec
