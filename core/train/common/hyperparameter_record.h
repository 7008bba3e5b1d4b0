#pragma once

#include <concepts>
#include <string_view>

namespace bridgerec {

namespace v1 {
class TrainingRecord;
}  // namespace v1

// Sets the entry `name` of record.hyperparameters to `value`. Names are stored, so they are stable:
// snake_case, with the stage before a dot, as in "source_selection.min_z_score".
void RecordHyperparameter(std::string_view name, double value, v1::TrainingRecord& record);

// Records a float `value` as its shortest decimal: 0.02F becomes 0.02, not 0.019999999552965164.
void RecordHyperparameter(std::string_view name, float value, v1::TrainingRecord& record);

// Records an integer `value`, or a boolean as 0 or 1.
void RecordHyperparameter(std::string_view name, std::integral auto value,
                          v1::TrainingRecord& record) {
  RecordHyperparameter(name, static_cast<double>(value), record);
}

}  // namespace bridgerec
