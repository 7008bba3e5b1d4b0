#pragma once

#include <span>
#include <string_view>

namespace bridgerec {

struct EvaluationResult;
struct IngestReport;
struct ShrinkWarning;

// Receives the events of a running pipeline, in the order below. Calls never overlap, but
// OnProgress may run on a thread of the pool. Arguments are valid only during the call. Each
// default implementation does nothing.
class PipelineObserver {
 public:
  virtual ~PipelineObserver() = default;

  // Receives the `report` of the loaded dataset, before any domain name is checked against it.
  virtual void OnDatasetLoaded(const IngestReport& /*report*/) {}

  // Receives each domain that DomainSelection::all_targets omits because it has no shared users.
  virtual void OnTargetSkipped(std::string_view /*domain_name*/) {}

  // Receives each `warning` of CheckTrainingInput.
  virtual void OnShrinkWarning(const ShrinkWarning& /*warning*/) {}

  // Receives the version of the catalog that was published before training.
  virtual void OnCatalogPublished(std::string_view /*catalog_version*/) {}

  // Receives each progress `line` of training or evaluation, without a newline.
  virtual void OnProgress(std::string_view /*line*/) {}

  // Receives the results of all `experiments`, before the associations of the report are mined.
  virtual void OnExperimentsFinished(std::span<const EvaluationResult> /*experiments*/) {}
};

}  // namespace bridgerec
