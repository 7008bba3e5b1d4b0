#pragma once

#include <string>

#include "core/evaluation/evaluation_result.h"

namespace bridgerec {

// Returns result.protocol as one line, such as "20% of shared users hidden, seeds 0-2". The text is
// the value of "protocol" in the JSON report, so it is stable.
std::string FormatProtocol(const EvaluationResult& result);

}  // namespace bridgerec
