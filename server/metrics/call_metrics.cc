#include "server/metrics/call_metrics.h"

#include <utility>

#include "core/serving/recommender.h"

namespace bridgerec {

CallMetrics::CallMetrics(prometheus::Registry& registry, std::string method_name)
    : registry_(registry),
      method_name_(std::move(method_name)),
      durations_(prometheus::BuildHistogram()
                     .Name("bridgerec_request_duration_seconds")
                     .Help("Time from a call's arrival to its response, excluding the transport.")
                     .Register(registry)
                     .Add({{"method", method_name_}},
                          prometheus::Histogram::BucketBoundaries{
                              25e-6, 50e-6, 100e-6, 150e-6, 250e-6, 500e-6, 1e-3, 2.5e-3, 5e-3,
                              10e-3, 25e-3, 0.1, 0.5, 2.5})) {}

void CallMetrics::RecordCall(std::string_view target, absl::StatusCode code,
                             std::chrono::duration<double> duration) {
  durations_.Observe(duration.count());
  const std::lock_guard lock(mutex_);
  prometheus::Counter*& counter =
      GetTargetCounters(target).calls_by_code.at(static_cast<size_t>(code));
  if (counter == nullptr) {
    counter = &RegisterCounter("bridgerec_requests_total",
                               "Calls, by method, target domain and status code.", target,
                               {{"code", absl::StatusCodeToString(code)}});
  }
  counter->Increment();
}

void CallMetrics::RecordResponse(std::string_view target, v1::Basis basis, int item_count,
                                 int unknown_item_count) {
  const std::lock_guard lock(mutex_);
  TargetCounters& counters = GetTargetCounters(target);
  if (counters.items == nullptr) {
    counters.items = &RegisterCounter("bridgerec_request_items_total",
                                      "Items named in histories or sent to be scored.", target);
    counters.unknown_items = &RegisterCounter(
        "bridgerec_unknown_items_total", "Items in requests that were not recognized.", target);
    for (const v1::Basis label_basis :
         {v1::BASIS_PERSONALIZED, v1::BASIS_POPULAR, v1::BASIS_BEST_SELLERS}) {
      counters.responses_by_basis[label_basis] = &RegisterCounter(
          "bridgerec_answers_total",
          "Responses, by basis: personalized, popular (the fallback) or best_sellers (requested).",
          target, {{"basis", std::string(GetBasisName(label_basis))}});
    }
  }
  counters.responses_by_basis[basis]->Increment();
  if (item_count > 0) counters.items->Increment(item_count);
  if (unknown_item_count > 0) counters.unknown_items->Increment(unknown_item_count);
}

CallMetrics::TargetCounters& CallMetrics::GetTargetCounters(std::string_view target) {
  const auto entry = counters_by_target_.find(target);
  if (entry != counters_by_target_.end()) return entry->second;
  return counters_by_target_[std::string(target)];
}

prometheus::Counter& CallMetrics::RegisterCounter(const char* name, const char* help,
                                                  std::string_view target,
                                                  prometheus::Labels labels) {
  labels["method"] = method_name_;
  labels["target"] = target;
  return prometheus::BuildCounter().Name(name).Help(help).Register(registry_).Add(labels);
}

}  // namespace bridgerec
