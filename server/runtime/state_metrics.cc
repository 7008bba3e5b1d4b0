#include "server/runtime/state_metrics.h"

#include <ctime>
#include <fstream>
#include <memory>
#include <utility>

#include <google/protobuf/timestamp.pb.h>
#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/labels.h>
#include <prometheus/registry.h>
#include <unistd.h>

#include "bridgerec/v1/store.pb.h"
#include "core/serving/model_manager.h"
#include "core/serving/recommender.h"
#include "server/request_handler.h"
#include "server/store_watcher.h"

namespace bridgerec {
namespace {

void AddGauge(prometheus::Registry& registry, const char* name, const char* help, double value,
              const prometheus::Labels& labels = {}) {
  prometheus::BuildGauge().Name(name).Help(help).Register(registry).Add(labels).Set(value);
}

double ComputeAgeSeconds(const google::protobuf::Timestamp& time) {
  return static_cast<double>(std::time(nullptr) - time.seconds());
}

void AddValidationMetrics(const v1::Validation& validation, prometheus::Registry& registry) {
  for (const auto& [ranker_name, metrics] :
       {std::pair("model", &validation.model()), {"baseline", &validation.baseline()}}) {
    const prometheus::Labels labels = {{"target", validation.target()}, {"of", ranker_name}};
    AddGauge(registry, "bridgerec_validation_ndcg", "NDCG@10 on validation users.", metrics->ndcg(),
             labels);
    if (metrics->has_rmse()) {
      AddGauge(registry, "bridgerec_validation_rmse", "RMSE on validation users.", metrics->rmse(),
               labels);
    }
  }
}

void AddModelMetrics(const Recommender& recommender, prometheus::Registry& registry) {
  const v1::Manifest& manifest = recommender.manifest();
  AddGauge(registry, "bridgerec_model_info", "The model version being served.", 1,
           {{"version", manifest.version()}});
  AddGauge(registry, "bridgerec_model_age_seconds", "Time since the model was trained.",
           ComputeAgeSeconds(manifest.create_time()));
  if (manifest.has_newest_event_time()) {
    AddGauge(registry, "bridgerec_newest_event_age_seconds",
             "Time since the newest event in the model's training data.",
             ComputeAgeSeconds(manifest.newest_event_time()));
  }
  if (!recommender.catalog_version().empty()) {
    AddGauge(registry, "bridgerec_catalog_info", "The catalog version being served.", 1,
             {{"version", recommender.catalog_version()}});
  }
  for (const v1::Validation& validation : manifest.training().validation()) {
    if (validation.validation_users() != 0) AddValidationMetrics(validation, registry);
  }
}

void AddProcessMetrics(prometheus::Registry& registry) {
  double total_page_count = 0;
  double resident_page_count = 0;
  std::ifstream("/proc/self/statm") >> total_page_count >> resident_page_count;
  AddGauge(registry, "process_resident_memory_bytes", "Resident memory.",
           resident_page_count * getpagesize());
  prometheus::BuildCounter()
      .Name("process_cpu_seconds_total")
      .Help("User and system CPU time.")
      .Register(registry)
      .Add({})
      .Increment(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
}

}  // namespace

std::vector<prometheus::MetricFamily> StateMetrics::Collect() const {
  prometheus::Registry registry;
  const std::shared_ptr<const Recommender> recommender = model_manager_.GetRecommender();
  if (recommender != nullptr) AddModelMetrics(*recommender, registry);
  AddGauge(registry, "bridgerec_ready", "1 once a model is being served.",
           recommender != nullptr ? 1 : 0);
  AddGauge(registry, "bridgerec_model_pinned", "1 if the server is pinned to one model version.",
           model_manager_.is_pinned() ? 1 : 0);
  AddGauge(registry, "bridgerec_store_problem",
           "1 while the store's version, catalog or list of erased users fails to load.",
           model_manager_.load_status().ok() ? 0 : 1);
  AddGauge(registry, "bridgerec_credentials_problem",
           "1 while a certificate or token file cannot be used.",
           store_watcher_.are_credentials_valid() ? 0 : 1);
  for (const auto& [queue_name, queue_size] :
       {std::pair("small", request_handler_.GetSmallQueueSize()),
        {"large", request_handler_.GetLargeQueueSize()}}) {
    AddGauge(registry, "bridgerec_queued_requests",
             "Requests that are waiting for a worker thread.", static_cast<double>(queue_size),
             {{"lane", queue_name}});
  }
  AddProcessMetrics(registry);
  return registry.Collect();
}

}  // namespace bridgerec
