#include "core/pipeline/domain_selection.h"

#include <algorithm>
#include <cstdint>
#include <ranges>

#include "core/base/status.h"
#include "core/base/string_util.h"
#include "core/dataset/domain.h"
#include "core/metrics/overlap_users.h"
#include "core/pipeline/remedy.h"

namespace bridgerec {
namespace {

// Returns a mask by ItemIndex of the items in the domains that `selection` allows as sources.
std::vector<bool> BuildSourceItemMask(const Dataset& dataset, const DomainSelection& selection) {
  const bool allows_all = selection.all_sources || selection.source_names.empty();
  std::vector<uint32_t> source_indexes;
  for (const Domain& domain : dataset.domains) {
    if (allows_all || ContainsName(selection.source_names, domain.name)) {
      source_indexes.push_back(dataset.GetDomainIndex(domain));
    }
  }
  return dataset.BuildItemMask(source_indexes);
}

}  // namespace

absl::StatusOr<LoadResult> LoadSelectedDomains(const DatasetOptions& options,
                                               const DomainSelection& selection,
                                               const ThreadPool& thread_pool,
                                               PipelineObserver& observer) {
  ASSIGN_OR_RETURN(LoadResult loaded, LoadDataset(options, thread_pool));
  observer.OnDatasetLoaded(loaded.report);
  std::vector<std::string> required_names = selection.target_names;
  required_names.append_range(selection.source_names);
  for (const std::string& name : options.rating_scales | std::views::keys) {
    if (!name.empty() && options.domain_names.empty()) required_names.push_back(name);
  }
  for (const std::string& name : required_names) {
    if (loaded.dataset.FindDomain(name) != nullptr) continue;
    return WithRemedy(InvalidArgumentError("there is no domain {}", name),
                      PipelineRemedy::kUseReportedDomain);
  }
  return loaded;
}

absl::StatusOr<std::vector<std::string>> ResolveTargets(const Dataset& dataset,
                                                        const DomainSelection& selection,
                                                        PipelineObserver& observer) {
  const std::vector<bool> source_item_mask = BuildSourceItemMask(dataset, selection);
  std::vector<std::string> target_names;
  absl::Status last_status = InvalidArgumentError("no domain of the dataset is named as a target");
  for (const Domain& domain : dataset.domains) {
    if (!selection.all_targets && !ContainsName(selection.target_names, domain.name)) continue;
    last_status = CheckHasOverlapUsers(dataset, domain, source_item_mask);
    if (last_status.ok()) {
      target_names.push_back(domain.name);
    } else if (selection.all_targets) {
      observer.OnTargetSkipped(domain.name);
    } else {
      return last_status;
    }
  }
  if (target_names.empty()) return last_status;
  return target_names;
}

std::vector<std::string> ResolveSources(const Dataset& dataset, const DomainSelection& selection) {
  std::vector<std::string> source_names;
  for (const Domain& domain : dataset.domains) {
    if (selection.all_sources || ContainsName(selection.source_names, domain.name)) {
      source_names.push_back(domain.name);
    }
  }
  return source_names;
}

}  // namespace bridgerec
