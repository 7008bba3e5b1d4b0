#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include <gtest/gtest.h>

#include "bridgerec/v1/store.pb.h"
#include "core/base/status.h"
#include "core/model/model.h"
#include "core/store/publish.h"
#include "core/store/version_database.h"
#include "core/store/writer.h"
#include "core/train/common/train_result.h"
#include "tests/support/files.h"
#include "tests/support/models/models.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {

// Provides a small trained model, and the path of a store that does not exist yet.
class StoreFixture : public ::testing::Test {
 protected:
  // Publishes the model as a new version, and returns its manifest.
  v1::Manifest PublishTrainedModel(const PublishOptions& options = {}) {
    return ValueOrThrow(PublishModel(store_, trained_.model, trained_.record, options)).manifest;
  }

  // Publishes the model as a new version, and returns its name.
  std::string AddVersion(const PublishOptions& options = {}) {
    return PublishTrainedModel(options).version();
  }

  // Returns a writer of the store, which must exist.
  std::unique_ptr<StoreWriter> OpenWriter() const {
    return ValueOrThrow(StoreWriter::Open(store_));
  }

  const TempDirectory temp_directory_;
  const std::filesystem::path store_ = temp_directory_ / "store";
  TrainResult trained_ = TrainSmallModel();
};

// A PublishOptions::publish_check that rejects every version.
inline absl::Status RejectVersion(const v1::Manifest& /*last_good*/) {
  return InvalidArgumentError("validation is worse");
}

// Writes `model` to a temporary directory, and returns the manifest that results.
inline v1::Manifest ComputeManifest(const Model& model) {
  const TempDirectory temp_directory;
  v1::Manifest manifest;
  ThrowIfError(WriteVersion(temp_directory / "version", model, manifest));
  return manifest;
}

}  // namespace bridgerec
