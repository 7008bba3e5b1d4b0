#pragma once

#include <vector>

#include <prometheus/collectable.h>
#include <prometheus/metric_family.h>

namespace bridgerec {

class ModelManager;
class RequestHandler;
class StoreWatcher;

// The metrics that are read from the server's components and from the process at each scrape.
// Thread-safe.
class StateMetrics final : public prometheus::Collectable {
 public:
  // The arguments must outlive this object.
  StateMetrics(const ModelManager& model_manager, const StoreWatcher& store_watcher,
               const RequestHandler& request_handler)
      : model_manager_(model_manager),
        store_watcher_(store_watcher),
        request_handler_(request_handler) {}

  // Returns the current values. The model's metrics are absent until one has been loaded.
  std::vector<prometheus::MetricFamily> Collect() const override;

 private:
  const ModelManager& model_manager_;
  const StoreWatcher& store_watcher_;
  const RequestHandler& request_handler_;
};

}  // namespace bridgerec
