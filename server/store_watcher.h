#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

#include <prometheus/counter.h>
#include <prometheus/family.h>
#include <prometheus/registry.h>

#include "core/base/status.h"
#include "core/serving/model_manager.h"

namespace bridgerec {

// Polls the store and the credential files on a low-priority thread, and logs and counts the
// results. RequestPoll and are_credentials_valid are thread-safe; one owner calls the rest.
class StoreWatcher {
 public:
  // Both are called on the polling thread.
  struct Callbacks {
    std::function<absl::StatusOr<bool>()> refresh_credentials;  // Returns true if they changed.
    std::function<void()> on_model_changed;  // Called after each swap of the Recommender.
  };

  // `model_manager` and `registry` must outlive this object.
  StoreWatcher(ModelManager& model_manager, prometheus::Registry& registry);

  // Calls Stop.
  ~StoreWatcher();

  // Calls ModelManager::Refresh(force_retry) on the calling thread, and logs, counts and returns
  // its result. Use it for the initial load, before Start.
  ModelManager::RefreshResult PollStore(bool force_retry);

  // Starts the thread, which polls every `poll_interval`. Call it at most once.
  void Start(std::chrono::milliseconds poll_interval, Callbacks callbacks);

  // Stops the thread, after the poll in progress and any that has been requested.
  void Stop();

  // Makes the thread poll immediately, retrying a load that failed earlier, and blocks until it has
  // the result. After Stop, the result's load_status is Unavailable.
  ModelManager::RefreshResult RequestPoll();

  // False while the most recent refresh_credentials has failed.
  bool are_credentials_valid() const { return are_credentials_valid_; }

 private:
  void RunPollLoop(std::chrono::milliseconds poll_interval, const Callbacks& callbacks);
  void PollCredentials(const Callbacks& callbacks);

  ModelManager& model_manager_;
  prometheus::Family<prometheus::Counter>& reload_counters_;
  std::atomic<bool> are_credentials_valid_ = true;

  std::mutex mutex_;  // Guards poll_requests_ and is_stopping_.
  std::condition_variable wakeup_;
  std::vector<std::promise<ModelManager::RefreshResult>> poll_requests_;
  bool is_stopping_ = false;
  std::jthread thread_;
};

}  // namespace bridgerec
