#pragma once

#include <string>

#include <absl/status/statusor.h>

namespace bridgerec {

namespace v1 {
class Manifest;
class TrainingRecord;
}  // namespace v1

// Returns lines that give, for each target of `training`, the automatic source selection if there
// was one, and the validation metrics beside those of the baselines.
std::string FormatTrainingSummary(const v1::TrainingRecord& training);

// Returns `manifest` as indented JSON with a final newline, plus the key "live" for `is_live`. It
// omits the arrays, heads, event weights and validation groups, and sorts the hyperparameters by
// name. Returns Internal if `manifest` cannot be converted.
absl::StatusOr<std::string> FormatManifestJson(const v1::Manifest& manifest, bool is_live);

}  // namespace bridgerec
