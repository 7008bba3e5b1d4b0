#include "server/store_watcher.h"

#include <format>
#include <memory>
#include <string>
#include <utility>

#include "core/serving/recommender.h"
#include "server/log.h"
#include "server/thread_priority.h"

namespace bridgerec {
namespace {

// Higher than that of the request executors, so that a load gets only the CPU that they leave.
constexpr int kPollNicenessIncrement = 15;

}  // namespace

StoreWatcher::StoreWatcher(ModelManager& model_manager, prometheus::Registry& registry)
    : model_manager_(model_manager),
      reload_counters_(prometheus::BuildCounter()
                           .Name("bridgerec_reloads_total")
                           .Help("Attempts to load a model, a catalog or a list of erased users.")
                           .Register(registry)) {
  for (const char* result : {"ok", "failed"}) reload_counters_.Add({{"result", result}});
}

StoreWatcher::~StoreWatcher() { Stop(); }

ModelManager::RefreshResult StoreWatcher::PollStore(bool force_retry) {
  const auto start_time = std::chrono::steady_clock::now();
  ModelManager::RefreshResult result = model_manager_.Refresh(force_retry);
  if (!result.attempted) return result;
  reload_counters_.Add({{"result", result.load_status.ok() ? "ok" : "failed"}}).Increment();
  const std::shared_ptr<const Recommender> recommender = model_manager_.GetRecommender();
  const std::string version = recommender == nullptr ? "" : recommender->manifest().version();
  if (result.changed) {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_time;
    LogEvent("info", "loaded",
             {{"version", version},
              {"catalog", recommender->catalog_version()},
              {"seconds", std::format("{:.3f}", elapsed.count())}});
  }
  if (!result.load_status.ok()) {
    LogEvent("error", recommender == nullptr ? "not ready" : "serving the last good version",
             {{"version", version}, {"problem", std::string(result.load_status.message())}});
  }
  return result;
}

void StoreWatcher::Start(std::chrono::milliseconds poll_interval, Callbacks callbacks) {
  thread_ = std::jthread([this, poll_interval, callbacks = std::move(callbacks)] {
    RunPollLoop(poll_interval, callbacks);
  });
}

void StoreWatcher::Stop() {
  {
    const std::lock_guard lock(mutex_);
    is_stopping_ = true;
  }
  wakeup_.notify_one();
  if (thread_.joinable()) thread_.join();
}

ModelManager::RefreshResult StoreWatcher::RequestPoll() {
  std::unique_lock lock(mutex_);
  if (is_stopping_) return {.load_status = absl::UnavailableError("the server is stopping")};
  std::future<ModelManager::RefreshResult> result = poll_requests_.emplace_back().get_future();
  lock.unlock();
  wakeup_.notify_one();
  return result.get();
}

void StoreWatcher::RunPollLoop(std::chrono::milliseconds poll_interval,
                               const Callbacks& callbacks) {
  IncreaseNiceness(kPollNicenessIncrement);
  while (true) {
    std::unique_lock lock(mutex_);
    wakeup_.wait_for(lock, poll_interval, [&] { return is_stopping_ || !poll_requests_.empty(); });
    if (is_stopping_ && poll_requests_.empty()) return;
    auto requests = std::exchange(poll_requests_, {});
    lock.unlock();
    PollCredentials(callbacks);
    const ModelManager::RefreshResult result = PollStore(/*force_retry=*/!requests.empty());
    if (result.changed) callbacks.on_model_changed();
    for (auto& request : requests) request.set_value(result);
  }
}

void StoreWatcher::PollCredentials(const Callbacks& callbacks) {
  const absl::StatusOr<bool> changed = callbacks.refresh_credentials();
  if (changed.value_or(false)) LogEvent("info", "credentials changed");
  // Logs only the first of consecutive failures.
  if (are_credentials_valid_.exchange(changed.ok()) && !changed.ok()) {
    LogEvent("error", "keeping the old credentials",
             {{"problem", std::string(changed.status().message())}});
  }
}

}  // namespace bridgerec
