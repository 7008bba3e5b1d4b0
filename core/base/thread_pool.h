#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory>

#include <absl/functional/function_ref.h>
#include <absl/status/status.h>

namespace bridgerec {

// Runs independent tasks on a fixed number of threads, the caller's included. The partition of the
// work never depends on the thread count, so results that are combined in index order do not
// either.
//
// Every method blocks until its tasks have finished, and rethrows an exception that a task threw.
// A task may call the pool again. Thread-safe; copies share the same threads.
class ThreadPool {
 public:
  // Starts ResolveThreadCount(thread_count) - 1 threads, and calls UseSingleThreadedBlas.
  explicit ThreadPool(int thread_count);

  int thread_count() const { return thread_count_; }

  // Calls task(index) once for each index below `count`.
  void ParallelFor(size_t count, absl::FunctionRef<void(size_t)> task) const;

  // Calls task(index) for each index below `count`, but starts no index above one that has failed.
  // Returns the error of the lowest failed index, or OK.
  absl::Status ParallelForWithStatus(size_t count,
                                     absl::FunctionRef<absl::Status(size_t)> task) const;

  // Calls each of `tasks` once.
  void ParallelInvoke(std::initializer_list<absl::FunctionRef<void()>> tasks) const;

  // Calls task(first, size) for consecutive ranges of at most `grain_size` that cover [0, count).
  void ParallelForRanges(size_t count, size_t grain_size,
                         absl::FunctionRef<void(size_t, size_t)> task) const;

 private:
  class Impl;

  int thread_count_;
  std::shared_ptr<Impl> impl_;
};

// Returns `requested_count` if it is positive. Otherwise returns the number of cores that this
// process may run on, capped at its container's CPU limit.
int ResolveThreadCount(int requested_count);

// Makes each BLAS call of the process run on the calling thread. BLAS's own threads would multiply
// the CPU cost of a request and make sums depend on the number of cores.
void UseSingleThreadedBlas();

}  // namespace bridgerec
