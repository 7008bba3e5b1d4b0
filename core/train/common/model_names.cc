#include "core/train/common/model_names.h"

#include <algorithm>

namespace bridgerec {

const ModelSpec* FindModelSpec(std::string_view model_name) {
  const auto* spec = std::ranges::find(kModelSpecs, model_name, &ModelSpec::name);
  return spec == kModelSpecs.end() ? nullptr : spec;
}

std::vector<std::string> ListModelNames() {
  std::vector<std::string> names;
  names.reserve(kModelSpecs.size());
  for (const ModelSpec& spec : kModelSpecs) names.emplace_back(spec.name);
  return names;
}

RatingRequirement GetRatingRequirement(std::string_view model_name) {
  const ModelSpec* spec = FindModelSpec(model_name);
  return spec == nullptr ? RatingRequirement::kNone : spec->rating_requirement;
}

bool UsesMatrixFactorization(std::string_view model_name) {
  const ModelSpec* spec = FindModelSpec(model_name);
  return spec != nullptr && spec->uses_matrix_factorization;
}

}  // namespace bridgerec
