#include "core/evaluation/report/tables.h"

#include <algorithm>
#include <cstddef>
#include <format>
#include <optional>
#include <span>
#include <utility>

#include "core/base/string_util.h"
#include "core/metrics/metrics.h"
#include "core/metrics/significance.h"

namespace bridgerec {
namespace {

// Returns the metrics that some arm has in `segment`.
std::vector<MetricInfo> ListAvailableMetrics(const UserSegment& segment) {
  std::vector<MetricInfo> available_metrics;
  for (const MetricInfo& info : kMetrics) {
    const auto has_metric = [&](const ArmMetrics& arm) {
      return arm.metrics[info.metric].has_value();
    };
    if (std::ranges::any_of(segment.arms, has_metric)) available_metrics.push_back(info);
  }
  return available_metrics;
}

std::string FormatMetricCell(const std::optional<MetricResult>& metric) {
  if (!metric) return "-";
  std::string cell = std::format("{:.4f}", metric->estimate.value);
  if (metric->estimate.margin) cell += std::format(" ±{:.4f}", *metric->estimate.margin);
  return cell;
}

ReportTable BuildMetricsTable(const EvaluationResult& result, const UserSegment& segment) {
  const bool is_all_users = &segment == &result.segments.front();
  ReportTable table{
      is_all_users
          ? std::format("All {} test users (± is the 95% confidence interval)", segment.user_count)
          : std::format("{} users with {} source events", segment.user_count, segment.name),
      {{"model"}}};
  const std::vector<MetricInfo> available_metrics = ListAvailableMetrics(segment);
  for (const MetricInfo& info : available_metrics) table.rows[0].emplace_back(info.label);
  table.rows[0].emplace_back("coverage");
  if (is_all_users) table.rows[0].emplace_back("train CPU");
  for (size_t arm_index = 0; arm_index < segment.arms.size(); ++arm_index) {
    const ArmSummary& arm = result.arms[arm_index];
    std::vector<std::string>& row = table.rows.emplace_back(1, arm.name);
    for (const MetricInfo& info : available_metrics)
      row.push_back(FormatMetricCell(segment.arms[arm_index].metrics[info.metric]));
    row.push_back(std::format("{:.2f}%", 100 * segment.arms[arm_index].coverage));
    if (is_all_users)
      row.push_back(arm.cpu_seconds > 0 ? std::format("{:.1f} s", arm.cpu_seconds) : "-");
  }
  return table;
}

// Appends the paired test of one arm and metric over all test users, if it has a p-value.
void AppendTestRow(const EvaluationResult& result, size_t arm_index, const MetricInfo& info,
                   ReportTable& table) {
  const std::optional<MetricResult>& metric =
      result.segments.front().arms[arm_index].metrics[info.metric];
  if (!metric || !metric->difference || !metric->difference->p_value) return;
  const Estimate& difference = metric->difference->estimate;
  const double reference_value = metric->estimate.value - difference.value;
  const double p_value = *metric->difference->p_value;
  const char* direction = (difference.value > 0) == info.higher_is_better ? "better" : "worse";
  table.rows.push_back(
      {result.arms[arm_index].name, std::string(info.label),
       result.arms[metric->reference_arm_index].name,
       std::format("{:+.4f} ±{:.4f}", difference.value, difference.margin.value_or(0)),
       reference_value > 0 ? std::format("{:+.1f}%", 100 * difference.value / reference_value)
                           : "-",
       p_value < 0.001 ? "<0.001" : std::format("{:.3f}", p_value),
       metric->difference->is_significant() ? direction : "not significant"});
}

ReportTable BuildSignificanceTable(const EvaluationResult& result) {
  ReportTable table{
      "Paired t-tests: the first model against the best baseline, its variants against it",
      {{"model", "metric", "against", "difference", "relative", "p", "result"}}};
  for (const MetricInfo& info : kMetrics) AppendTestRow(result, 0, info, table);
  for (size_t arm_index = 1; arm_index < result.arms.size(); ++arm_index) {
    if (result.arms[arm_index].is_baseline) continue;
    for (const Metric metric : {kNdcg, kRmse})
      AppendTestRow(result, arm_index, kMetrics[metric], table);
  }
  return table;
}

ReportTable BuildSourcesTable(const EvaluationResult& result) {
  ReportTable table{"Sources, on the first split", {{"model", "sources"}}};
  for (const ArmSummary& arm : result.arms) {
    if (!arm.sources.empty()) table.rows.push_back({arm.name, JoinStrings(arm.sources, ", ")});
  }
  return table;
}

}  // namespace

std::vector<ReportTable> BuildReportTables(const EvaluationResult& result) {
  std::vector<ReportTable> tables = {BuildMetricsTable(result, result.segments.front())};
  if (ReportTable table = BuildSignificanceTable(result); table.rows.size() > 1)
    tables.push_back(std::move(table));
  if (ReportTable table = BuildSourcesTable(result); table.rows.size() > 1)
    tables.push_back(std::move(table));
  // A single history length would only repeat the first table.
  if (result.segments.size() > 2) {
    for (const UserSegment& segment : std::span(result.segments).subspan(1))
      tables.push_back(BuildMetricsTable(result, segment));
  }
  return tables;
}

}  // namespace bridgerec
