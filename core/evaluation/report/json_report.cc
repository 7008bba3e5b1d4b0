#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include <nlohmann/json.hpp>

#include "core/evaluation/report/protocol.h"
#include "core/evaluation/report/report.h"
#include "core/metrics/metrics.h"
#include "core/metrics/significance.h"

namespace bridgerec {
namespace {

using Json = nlohmann::ordered_json;

Json ToJsonOrNull(std::optional<double> value) { return value ? Json(*value) : Json(); }

Json BuildMetricsJson(const EvaluationResult& result, const UserSegment& segment,
                      size_t arm_index) {
  const ArmMetrics& arm = segment.arms[arm_index];
  Json json = {{"users", segment.user_count}, {"coverage", arm.coverage}};
  for (const MetricInfo& info : kMetrics) {
    const std::optional<MetricResult>& metric = arm.metrics[info.metric];
    if (!metric) continue;
    Json& entry = json[std::string(info.key)];
    entry = {{"value", metric->estimate.value}, {"margin", ToJsonOrNull(metric->estimate.margin)}};
    if (const std::optional<Difference>& difference = metric->difference) {
      entry["test"] = {{"against", result.arms[metric->reference_arm_index].name},
                       {"difference", difference->estimate.value},
                       {"margin", ToJsonOrNull(difference->estimate.margin)},
                       {"p", ToJsonOrNull(difference->p_value)}};
    }
  }
  return json;
}

Json BuildArmJson(const EvaluationResult& result, size_t arm_index) {
  const ArmSummary& arm = result.arms[arm_index];
  Json json = {{"name", arm.name}, {"train_cpu_seconds", arm.cpu_seconds}};
  if (!arm.sources.empty()) json["sources"] = arm.sources;
  json.update(BuildMetricsJson(result, result.segments.front(), arm_index));
  for (const UserSegment& segment : std::span(result.segments).subspan(1))
    json["by_history"][segment.name] = BuildMetricsJson(result, segment, arm_index);
  return json;
}

}  // namespace

std::string FormatJsonReport(std::span<const EvaluationResult> results) {
  Json results_json = Json::array();
  for (const EvaluationResult& result : results) {
    Json arms_json = Json::array();
    for (size_t arm_index = 0; arm_index < result.arms.size(); ++arm_index)
      arms_json.push_back(BuildArmJson(result, arm_index));
    results_json.push_back({{"target", result.target_name},
                            {"protocol", FormatProtocol(result)},
                            {"models", arms_json}});
  }
  return Json{{"results", results_json}}.dump(2) + '\n';
}

}  // namespace bridgerec
