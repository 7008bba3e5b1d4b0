#include "core/train/common/hyperparameter_record.h"

#include <string>

#include "bridgerec/v1/store.pb.h"
#include "core/base/number_format.h"

namespace bridgerec {

void RecordHyperparameter(std::string_view name, double value, v1::TrainingRecord& record) {
  (*record.mutable_hyperparameters())[std::string(name)] = value;
}

void RecordHyperparameter(std::string_view name, float value, v1::TrainingRecord& record) {
  RecordHyperparameter(name, WidenShortestDecimal(value), record);
}

}  // namespace bridgerec
