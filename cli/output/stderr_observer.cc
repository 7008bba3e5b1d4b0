#include "cli/output/stderr_observer.h"

#include <cstdio>
#include <print>

#include "cli/output/ingest_report.h"
#include "core/pipeline/publish_checks.h"

namespace bridgerec {

void StderrObserver::OnDatasetLoaded(const IngestReport& report) {
  std::print(stderr, "{}", FormatIngestReport(report));
}

void StderrObserver::OnTargetSkipped(std::string_view domain_name) {
  std::println(stderr, "{} shares no users with a source, so it is not a target", domain_name);
}

void StderrObserver::OnShrinkWarning(const ShrinkWarning& warning) {
  std::println(stderr,
               "warning: {} has {}% fewer events than the live version; check that its export is "
               "complete",
               warning.domain_name, 100 - 100 * warning.new_event_count / warning.live_event_count);
}

void StderrObserver::OnCatalogPublished(std::string_view catalog_version) {
  std::println(stderr, "published catalog {}", catalog_version);
}

void StderrObserver::OnProgress(std::string_view line) { std::println(stderr, "{}", line); }

}  // namespace bridgerec
