#include "core/train/nipt/trend.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <vector>

#include "core/dataset/event.h"
#include "core/train/nipt/hyperparameters.h"

namespace bridgerec {
namespace {

constexpr const auto& kParams = kNiptHyperparameters.trend;

}  // namespace

Vector ComputeSalesTrend(const OverlapUsers& overlap, HoldoutPolicy holdout_policy) {
  std::vector<DomainEvent> events;
  ForEachPositiveTargetEvent(overlap, holdout_policy, [&](const DomainEvent& event) {
    if (event.is_timed()) events.push_back(event);
  });
  Eigen::ArrayXd sales = Eigen::ArrayXd::Zero(overlap.target->size());
  if (events.empty()) return Vector::Zero(sales.size());
  std::ranges::stable_sort(events, std::greater(), &DomainEvent::time);
  Eigen::ArrayXd recent_sales = sales;
  double decay = 1;
  for (size_t age = 0; age < events.size(); ++age) {
    const DomainEvent& event = events[age];
    if (age > 0 && event.time != events[age - 1].time) {
      decay = std::exp2(-static_cast<double>(age) / static_cast<double>(events.size()) /
                        kParams.half_life);
    }
    sales[event.item_index.value()] += event.weight;
    recent_sales[event.item_index.value()] += decay * event.weight;
  }
  recent_sales *= sales.sum() / recent_sales.sum();
  return ((recent_sales + kParams.shrinkage) / (sales + kParams.shrinkage)).log().cast<float>();
}

}  // namespace bridgerec
