#pragma once

#include <absl/status/statusor.h>

namespace bridgerec {

class ArrayReader;
class ArrayWriter;
struct Dataset;
struct Model;

// Writes every array of `model` to `writer`, whose Finish returns any error.
void WriteModelArrays(const Model& model, ArrayWriter& writer);

// Returns the model that the manifest and arrays of `reader` hold. Returns DataLoss if an array is
// missing or corrupt, and fails like QuantizedIndex::Build.
absl::StatusOr<Model> ReadModel(const ArrayReader& reader);

// Returns the dataset of `reader` without users, reading only the arrays of the domains. Returns
// DataLoss if one is missing or corrupt.
absl::StatusOr<Dataset> ReadDomains(const ArrayReader& reader);

}  // namespace bridgerec
