#pragma once

#include <span>
#include <string>

#include "core/association/rules.h"
#include "core/evaluation/evaluation_result.h"

namespace bridgerec {

// Each report has one section for each of `results`, which must have an arm and a segment.

// Returns `results` as aligned tables for a terminal.
std::string FormatTextReport(std::span<const EvaluationResult> results);

// Returns `results` as one indented JSON object, followed by a newline.
std::string FormatJsonReport(std::span<const EvaluationResult> results);

// Returns `results` as a self-contained HTML page with charts. Unless `associations` is empty, the
// page ends with their heat map; their domain indexes must index `domain_names`.
std::string FormatHtmlReport(std::span<const EvaluationResult> results,
                             std::span<const std::string> domain_names = {},
                             std::span<const Association> associations = {});

}  // namespace bridgerec
