#include "core/store/manifest.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/dataset/domain.h"
#include "core/dataset/domain_stats.h"
#include "core/dataset/event.h"
#include "core/model/head.h"
#include "core/model/model.h"

namespace bridgerec {
namespace {

// An event time further past the version's creation is a data error, and would hide a stale export.
constexpr int64_t kMaxFutureSeconds = 86'400;

// Returns the latest event time of `dataset` that is at most `max_time`, or 0 if there is none.
uint32_t FindNewestEventTime(const Dataset& dataset, int64_t max_time) {
  uint32_t newest_time = 0;
  for (const Event& event : dataset.histories.values) {
    if (event.time <= max_time) newest_time = std::max(newest_time, event.time);
  }
  return newest_time;
}

}  // namespace

void DescribeModel(const Model& model, v1::Manifest& manifest) {
  const Dataset& dataset = model.dataset;
  manifest.set_users(dataset.user_ids.size());

  manifest.clear_domains();
  const std::vector<DomainStats> stats_by_domain = ComputeDomainStats(dataset);
  for (const Domain& domain : dataset.domains) {
    const DomainStats& stats = stats_by_domain[dataset.GetDomainIndex(domain)];
    v1::DomainRecord& record = *manifest.add_domains();
    record.set_name(domain.name);
    record.set_events(stats.event_count);
    record.set_users(stats.user_count);
    record.set_items(domain.size());
    if (domain.scale) {
      record.set_lowest_rating(domain.scale->low);
      record.set_highest_rating(domain.scale->high);
    }
  }

  manifest.clear_heads();
  for (const Head& head : model.heads) {
    v1::HeadRecord& record = *manifest.add_heads();
    record.set_domain(head.domain_index);
    record.mutable_sources()->Assign(head.source_domain_indexes.begin(),
                                     head.source_domain_indexes.end());
  }

  for (const auto& [type, weight] : dataset.event_types.weights)
    (*manifest.mutable_event_weights())[type] = weight;

  const uint32_t newest_time =
      FindNewestEventTime(dataset, manifest.create_time().seconds() + kMaxFutureSeconds);
  if (newest_time >= kMinUnixTime) manifest.mutable_newest_event_time()->set_seconds(newest_time);
}

Dataset MakeEmptyDataset(const v1::Manifest& manifest) {
  Dataset dataset;
  for (const v1::DomainRecord& record : manifest.domains()) {
    Domain& domain = dataset.domains.emplace_back();
    domain.name = record.name();
    if (record.has_lowest_rating())
      domain.scale = {record.lowest_rating(), record.highest_rating()};
  }
  for (const auto& [type, weight] : manifest.event_weights())
    dataset.event_types.weights[type] = weight;
  return dataset;
}

}  // namespace bridgerec
