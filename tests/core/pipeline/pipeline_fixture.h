#pragma once

#include <format>
#include <string>
#include <string_view>
#include <vector>

#include <gtest/gtest.h>

#include "core/base/thread_pool.h"
#include "core/ingest/dataset_options.h"
#include "core/pipeline/observer.h"
#include "core/pipeline/publish_checks.h"
#include "core/synthetic/generator.h"
#include "tests/support/files.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {

// Records each event as a line of text. Consecutive progress events are recorded once.
class RecordingObserver final : public PipelineObserver {
 public:
  void OnDatasetLoaded(const IngestReport& /*report*/) override { events.emplace_back("loaded"); }
  void OnTargetSkipped(std::string_view domain_name) override {
    events.push_back(std::format("skipped {}", domain_name));
  }
  void OnShrinkWarning(const ShrinkWarning& warning) override {
    events.push_back(std::format("{} shrank from {} to {}", warning.domain_name,
                                 warning.live_event_count, warning.new_event_count));
  }
  void OnCatalogPublished(std::string_view /*catalog_version*/) override {
    events.emplace_back("catalog");
  }
  void OnProgress(std::string_view /*line*/) override {
    if (events.empty() || events.back() != "progress") events.emplace_back("progress");
  }

  std::vector<std::string> events;
};

// Generates the sample dataset, whose music domain has 3600 events, in a temporary directory.
class PipelineTest : public ::testing::Test {
 protected:
  PipelineTest() {
    ThrowIfError(WriteSampleDataset(ScaleSampleSpec(GetSamplePresets().at("small"), 0.1),
                                    /*seed=*/0, temp_directory_ / "data"));
  }

  // Returns the options that load the sample's domains `domain_names`.
  DatasetOptions MakeDatasetOptions(const std::vector<std::string>& domain_names) const {
    DatasetOptions options;
    for (const std::string& name : domain_names) {
      options.event_files.push_back({name, temp_directory_ / std::format("data/{}.csv", name)});
    }
    return options;
  }

  const TempDirectory temp_directory_;
  const ThreadPool thread_pool_{2};
  RecordingObserver observer_;
};

}  // namespace bridgerec
