#pragma once

#include <string_view>

#include "core/pipeline/observer.h"

namespace bridgerec {

// Prints each event of a pipeline to standard error. Stateless, so thread-safe.
class StderrObserver : public PipelineObserver {
 public:
  void OnDatasetLoaded(const IngestReport& report) override;
  void OnTargetSkipped(std::string_view domain_name) override;
  void OnShrinkWarning(const ShrinkWarning& warning) override;
  void OnCatalogPublished(std::string_view catalog_version) override;
  void OnProgress(std::string_view line) override;
};

}  // namespace bridgerec
