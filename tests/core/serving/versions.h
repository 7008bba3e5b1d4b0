#pragma once

#include <memory>
#include <string>
#include <utility>

#include "core/model/model.h"
#include "core/store/version.h"
#include "tests/support/models/models.h"

namespace bridgerec {

// Returns a version called `name` that holds `model` and is in no store.
inline std::shared_ptr<const Version> MakeVersion(const std::string& name, Model model) {
  Version version{.model = std::move(model)};
  version.manifest.set_version(name);
  return std::make_shared<Version>(std::move(version));
}

// Returns the version "v1" of TrainSmallModel, which is trained once per process.
inline const std::shared_ptr<const Version>& GetSmallVersion() {
  static const std::shared_ptr<const Version> version = MakeVersion("v1", TrainSmallModel().model);
  return version;
}

}  // namespace bridgerec
