#include <cstddef>
#include <format>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/evaluation/report/charts.h"
#include "core/evaluation/report/protocol.h"
#include "core/evaluation/report/report.h"
#include "core/evaluation/report/tables.h"
#include "core/metrics/metrics.h"
#include "core/metrics/significance.h"

namespace bridgerec {
namespace {

constexpr std::string_view kPageHeader = R"(<!doctype html>
<html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>bridgerec evaluation</title>
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2430; background: #fff; max-width: 1080px; margin: 2em auto; padding: 0 1em; }
h2 { border-bottom: 1px solid #c9d0da; margin-top: 1.6em; }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(420px, 100%), 1fr)); gap: 1.4em 3em; }
figure { margin: 0; }
figcaption, caption { font-weight: 600; text-align: left; padding-bottom: .3em; }
text { font-size: 12px; fill: currentColor; }
.first { fill: #3b82d6; }
.other { fill: #b4bdca; }
.error { fill: none; stroke: currentColor; }
.axis { fill: none; stroke: #8a94a3; }
polyline { fill: none; stroke: #3b82d6; stroke-width: 2; }
.table { overflow-x: auto; margin: 1.4em 0; }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; white-space: nowrap; }
th, td { text-align: left; padding: .25em 1.1em .25em 0; border-bottom: 1px solid #e3e7ed; }
.heat td { text-align: center; padding: .3em; min-width: 1.9em; border: 1px solid #fff; }
.heat th { border: 0; font-weight: 400; }
.heat th[scope=col] { writing-mode: vertical-rl; transform: rotate(180deg); padding: .4em 0 0; }
</style>
<h1>bridgerec evaluation</h1>
<p>Each model was trained without the test users' events in the target domain, then asked for their
ten best items out of the whole catalog and for their ratings. Error bars are 95% confidence
intervals over users.</p>
)";

// Returns `charts` in a grid under `heading`, or nothing if there are none.
std::string RenderChartGrid(std::string_view heading, std::string_view charts) {
  if (charts.empty()) return "";
  return std::format("<h3>{}</h3><div class=\"charts\">{}</div>\n", heading, charts);
}

// Returns a chart of each arm's metric over all test users, or nothing if no arm has it.
std::string RenderMetricChart(const EvaluationResult& result, const MetricInfo& info) {
  std::vector<Bar> bars;
  for (size_t arm_index = 0; arm_index < result.arms.size(); ++arm_index) {
    if (const auto& metric = result.segments.front().arms[arm_index].metrics[info.metric]) {
      bars.push_back({result.arms[arm_index].name, metric->estimate.value,
                      metric->estimate.margin.value_or(0), arm_index == 0});
    }
  }
  if (bars.empty()) return "";
  return RenderBarChart(
      std::format("{} ({} is better)", info.label, info.higher_is_better ? "higher" : "lower"),
      bars, "{:.4f}", info.metric < kMae ? BarStyle::kBarsFromZero : BarStyle::kDots);
}

// Returns a chart of the first arm's relative gain in each segment, or nothing without a baseline.
std::string RenderGainChart(const EvaluationResult& result, const MetricInfo& info) {
  std::vector<Bar> bars;
  for (const UserSegment& segment : result.segments) {
    const std::optional<MetricResult>& metric = segment.arms[0].metrics[info.metric];
    if (!metric || !metric->difference) continue;
    const Estimate& difference = metric->difference->estimate;
    const double reference_value = metric->estimate.value - difference.value;
    if (reference_value <= 0) continue;
    bars.push_back({std::format("{} ({} users)", segment.name, segment.user_count),
                    (info.higher_is_better ? 100 : -100) * difference.value / reference_value,
                    100 * difference.margin.value_or(0) / reference_value, true});
  }
  if (bars.empty()) return "";
  return RenderBarChart(
      std::format("{}: gain of {} over the best baseline", info.label, result.arms[0].name), bars,
      "{:+.1f}%", BarStyle::kBarsFromZero);
}

std::string RenderTable(const ReportTable& table) {
  std::string html =
      std::format("<div class=\"table\"><table><caption>{}</caption>", EscapeHtml(table.title));
  for (const std::vector<std::string>& row : table.rows) {
    const std::string_view tag = &row == table.rows.data() ? "th" : "td";
    html += "<tr>";
    for (const std::string& cell : row)
      html += std::format("<{0}>{1}</{0}>", tag, EscapeHtml(cell));
    html += "</tr>\n";
  }
  return html + "</table></div>\n";
}

std::string RenderResult(const EvaluationResult& result) {
  std::string html = std::format("<h2>{}: {}</h2>\n", EscapeHtml(result.target_name),
                                 EscapeHtml(FormatProtocol(result)));
  std::string metric_charts;
  for (const MetricInfo& info : kMetrics) metric_charts += RenderMetricChart(result, info);
  html += RenderChartGrid("Models", metric_charts);
  html += RenderChartGrid(
      "Gain by number of source events",
      RenderGainChart(result, kMetrics[kNdcg]) + RenderGainChart(result, kMetrics[kRmse]));
  std::string loss_charts;
  for (const ArmSummary& arm : result.arms) {
    if (!arm.losses.empty())
      loss_charts += RenderLineChart(arm.name + ": training loss", arm.losses);
  }
  html += RenderChartGrid("Learning curves (each model has its own loss)", loss_charts);
  html += "<h3>Metrics</h3>\n";
  for (const ReportTable& table : BuildReportTables(result)) html += RenderTable(table);
  return html;
}

std::string RenderAssociations(std::span<const std::string> domain_names,
                               std::span<const Association> associations) {
  const size_t domain_count = domain_names.size();
  std::vector<std::optional<double>> icarrs(domain_count * domain_count);
  for (const Association& association : associations) {
    icarrs[association.source_index * domain_count + association.target_index] =
        association.icarr();
    icarrs[association.target_index * domain_count + association.source_index] =
        association.icarr();
  }
  return "<h2>Domain associations</h2>\n" +
         RenderHeatMap(
             "ICARR: the percentage of two domains' association rules that cross between them. A "
             "dash means no rules.",
             domain_names, icarrs);
}

}  // namespace

std::string FormatHtmlReport(std::span<const EvaluationResult> results,
                             std::span<const std::string> domain_names,
                             std::span<const Association> associations) {
  std::string html(kPageHeader);
  for (const EvaluationResult& result : results) html += RenderResult(result);
  if (!associations.empty()) html += RenderAssociations(domain_names, associations);
  return html + "</html>\n";
}

}  // namespace bridgerec
