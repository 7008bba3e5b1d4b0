#pragma once

#include "bridgerec/v1/store.pb.h"
#include "core/train/common/train_options.h"

namespace bridgerec {

// Adds to record.hyperparameters the values of `options` that NIPT uses, under their field names;
// each field of kNiptHyperparameters, as "group.field" or, for an array, "group.field.index"; and
// the constants of the features and the model.
void RecordNiptHyperparameters(const TrainOptions& options, v1::TrainingRecord& record);

}  // namespace bridgerec
