#pragma once

#include "bridgerec/v1/store.pb.h"
#include "core/model/model.h"

namespace bridgerec {

// A trained model, with the record of its training that the manifest stores.
struct TrainResult {
  Model model;
  v1::TrainingRecord record;
};

}  // namespace bridgerec
