#include <format>
#include <optional>
#include <span>
#include <string>

#include "core/base/string_util.h"
#include "core/evaluation/report/protocol.h"
#include "core/evaluation/report/report.h"
#include "core/evaluation/report/tables.h"
#include "core/metrics/metrics.h"
#include "core/train/common/model_names.h"

namespace bridgerec {
namespace {

// Returns a sentence that compares the NDCG of the default model with that of the best baseline.
// Returns nothing if the first arm is another model, or if there is no baseline.
std::string FormatSummary(const EvaluationResult& result) {
  const std::optional<MetricResult>& ndcg = result.segments.front().arms[0].metrics[kNdcg];
  if (result.arms[0].name != kDefaultModel || !ndcg || !ndcg->difference) return "";
  const double gain = ndcg->difference->estimate.value;
  const char* comparison = !ndcg->difference->is_significant() ? "not significantly different from"
                           : gain > 0                          ? "better than"
                                                               : "worse than";
  return std::format(
      "\nIn short: the lists of {}, the model that `train` publishes, are {} those of {} (NDCG@10 "
      "{:.4f} against {:.4f}).\n",
      kDefaultModel, comparison, result.arms[ndcg->reference_arm_index].name, ndcg->estimate.value,
      ndcg->estimate.value - gain);
}

}  // namespace

std::string FormatTextReport(std::span<const EvaluationResult> results) {
  std::string text;
  for (const EvaluationResult& result : results) {
    if (!text.empty()) text += '\n';
    text += std::format("== {}: {}\n", result.target_name, FormatProtocol(result));
    for (const ReportTable& table : BuildReportTables(result))
      text += std::format("\n{}\n{}", table.title, FormatTable(table.rows));
    text += FormatSummary(result);
  }
  return text;
}

}  // namespace bridgerec
