#pragma once

#include <string>
#include <vector>

#include "core/evaluation/evaluation_result.h"

namespace bridgerec {

// A table of unescaped text, which the text report and the HTML report share.
struct ReportTable {
  std::string title;
  std::vector<std::vector<std::string>> rows;  // Of equal length, the header first.
};

// Returns the tables of `result`: the metrics of all test users, the significance tests, the
// sources of each arm, and the metrics of each history length. Tables without content are omitted.
std::vector<ReportTable> BuildReportTables(const EvaluationResult& result);

}  // namespace bridgerec
