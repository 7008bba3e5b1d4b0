#pragma once

#include "bridgerec/v1/store.pb.h"
#include "core/dataset/dataset.h"

namespace bridgerec {

struct Model;

// Sets the fields of `manifest` that describe `model`: its users, domains, heads, event weights and
// newest event time. manifest.create_time() must already be set.
void DescribeModel(const Model& model, v1::Manifest& manifest);

// Returns a dataset with the domain names, rating scales and event types of `manifest`, and no
// items or users.
Dataset MakeEmptyDataset(const v1::Manifest& manifest);

}  // namespace bridgerec
