#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include <absl/status/status.h>
#include <prometheus/counter.h>
#include <prometheus/histogram.h>
#include <prometheus/labels.h>
#include <prometheus/registry.h>

#include "bridgerec/v1/recommendation.pb.h"

namespace bridgerec {

// Records the Prometheus series of one RPC method. It caches them, because a lookup in the registry
// costs more than an update. Every `target` must be a target domain of the model or empty, so that
// a client cannot choose a label value. Thread-safe.
class CallMetrics {
 public:
  // Registers series with the label method=`method_name` in `registry`, which must outlive this.
  CallMetrics(prometheus::Registry& registry, std::string method_name);

  // Records one call that finished with `code`, `duration` after it arrived.
  void RecordCall(std::string_view target, absl::StatusCode code,
                  std::chrono::duration<double> duration);

  // Records one successful response with `basis`, which must not be unspecified. Its request named
  // `item_count` items, of which the model did not recognize `unknown_item_count`.
  void RecordResponse(std::string_view target, v1::Basis basis, int item_count,
                      int unknown_item_count);

 private:
  static constexpr size_t kStatusCodeCount = 17;

  // The counters of one target. Each is null until it is first needed.
  struct TargetCounters {
    std::array<prometheus::Counter*, kStatusCodeCount> calls_by_code = {};
    std::array<prometheus::Counter*, v1::Basis_ARRAYSIZE> responses_by_basis = {};
    prometheus::Counter* items = nullptr;
    prometheus::Counter* unknown_items = nullptr;
  };

  // Requires mutex_ to be held.
  TargetCounters& GetTargetCounters(std::string_view target);
  prometheus::Counter& RegisterCounter(const char* name, const char* help, std::string_view target,
                                       prometheus::Labels labels = {});

  prometheus::Registry& registry_;
  const std::string method_name_;
  prometheus::Histogram& durations_;
  std::mutex mutex_;  // Guards counters_by_target_.
  std::map<std::string, TargetCounters, std::less<>> counters_by_target_;
};

}  // namespace bridgerec
