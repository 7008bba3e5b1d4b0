#include "core/ingest/load_dataset.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <absl/status/status.h>

#include "core/base/id_dictionary.h"
#include "core/base/ragged.h"
#include "core/base/status.h"
#include "core/base/string_util.h"
#include "core/dataset/catalog_view.h"
#include "core/dataset/domain.h"
#include "core/dataset/domain_stats.h"
#include "core/dataset/event.h"
#include "core/dataset/reindex.h"
#include "core/dataset/variant_index.h"
#include "core/ingest/catalog_file.h"
#include "core/ingest/domain_file.h"
#include "core/ingest/event_file.h"
#include "core/ingest/id_mismatch.h"
#include "core/ingest/item_domains.h"
#include "core/ingest/normalize_ratings.h"
#include "core/ingest/outlier_users.h"
#include "core/ingest/remedy.h"
#include "core/ingest/table/columns.h"

namespace bridgerec {
namespace {

// Returns the contents of each of options.event_files, in that order.
absl::StatusOr<std::vector<EventFile>> ReadEventFiles(const DatasetOptions& options,
                                                      const ThreadPool& thread_pool) {
  std::vector<EventFile> files(options.event_files.size());
  const auto read_file = [&](size_t file_index) -> absl::Status {
    const DomainFile& source = options.event_files[file_index];
    EventOptions event_options = options.event_options;
    event_options.read_domain_column = source.name.empty();
    const ColumnChoices* choices = FindForDomain(options.column_choices, source.name);
    if (choices != nullptr) event_options.table.column_choices = *choices;
    ASSIGN_OR_RETURN(files[file_index], ReadEventFile(source.path, event_options));
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(thread_pool.ParallelForWithStatus(files.size(), read_file));
  return files;
}

size_t CountCommonIds(const IdDictionary& ids, const IdDictionary& other_ids) {
  size_t common_count = 0;
  for (uint32_t index = 0; index < ids.size(); ++index)
    common_count += other_ids.Find(ids[index]) ? 1 : 0;
  return common_count;
}

bool HasHeader(const EventFile& file) { return file.report.table.column_mapping.has_header; }

// Returns an error if a file without a header or column choices appears to have the item first.
// Only its ids can show that: user ids recur across files.
absl::Status CheckColumnsNotSwapped(const DatasetOptions& options,
                                    std::span<const EventFile> files) {
  for (size_t file_index = 0; file_index < files.size(); ++file_index) {
    const EventFile& file = files[file_index];
    const DomainFile& source = options.event_files[file_index];
    if (HasHeader(file) || FindForDomain(options.column_choices, source.name) != nullptr) continue;
    size_t user_match_count = 0;
    size_t swapped_match_count = 0;
    for (const EventFile& other : files) {
      if (&other == &file) continue;
      user_match_count += CountCommonIds(file.user_ids, other.user_ids);
      swapped_match_count += CountCommonIds(file.item_ids, other.user_ids);
      if (!HasHeader(other)) swapped_match_count += CountCommonIds(file.item_ids, other.item_ids);
    }
    if (20 * user_match_count < file.user_ids.size() &&
        swapped_match_count > 5 * user_match_count) {
      return WithRemedy(
          InvalidArgumentError("{}: it has no header, and the ids that it shares with other files "
                               "are in the second column, not the first",
                               source.path),
          IngestRemedy::kChooseUserAndItemColumns);
    }
  }
  return absl::OkStatus();
}

// Adds the users of all `files` to `user_ids`, and returns the events of each. Taking `files` by
// value frees them before the dataset is reindexed.
Ragged<Event> GroupByUser(std::vector<EventFile> files, IdDictionary& user_ids) {
  for (EventFile& file : files) {
    std::vector<uint32_t> new_user_indexes(file.user_ids.size());
    for (uint32_t user_index = 0; user_index < new_user_indexes.size(); ++user_index) {
      new_user_indexes[user_index] = user_ids.Add(file.user_ids[user_index]);
    }
    for (uint32_t& user_index : file.user_indexes) user_index = new_user_indexes[user_index];
  }
  return GroupByRow<Event>(user_ids.size(), [&](const auto& emit) {
    for (const EventFile& file : files) {
      for (size_t i = 0; i < file.events.size(); ++i) emit(file.user_indexes[i], file.events[i]);
    }
  });
}

// Clears the events of erased users and then of outlier users, and records both in `report`.
void DropUsers(const DatasetOptions& options, const IdDictionary& user_ids,
               Ragged<Event>& events_by_user, IngestReport& report) {
  if (options.is_user_erased) {
    ClearRowsIf(events_by_user, [&](size_t user_index, size_t) {
      const bool is_erased = options.is_user_erased(user_ids[user_index]);
      report.erased_user_count += is_erased ? 1 : 0;
      return is_erased;
    });
  }
  const size_t max_events_per_user = options.max_events_per_user > 0
                                         ? options.max_events_per_user
                                         : ComputeMaxEventsPerUser(events_by_user);
  report.outlier_users =
      DropOutlierUsers(max_events_per_user, user_ids, options.show_user_ids, events_by_user);
}

std::vector<DomainReport> BuildDomainReports(const Dataset& dataset, bool show_user_ids) {
  const std::vector<DomainStats> stats_by_domain = ComputeDomainStats(dataset);
  std::vector<DomainReport> reports;
  for (const Domain& domain : dataset.domains) {
    const DomainStats& stats = stats_by_domain[dataset.GetDomainIndex(domain)];
    DomainReport& report = reports.emplace_back(DomainReport{
        .name = domain.name, .item_count = domain.size(), .stats = stats, .scale = domain.scale});
    const size_t other_domain_user_count =
        dataset.user_ids.size() - stats.user_count + stats.shared_user_count;
    if (50 * stats.shared_user_count < std::min(stats.user_count, other_domain_user_count)) {
      report.id_mismatch = DiagnoseIdMismatch(dataset, domain, show_user_ids);
    }
  }
  return reports;
}

}  // namespace

absl::StatusOr<LoadResult> LoadDataset(DatasetOptions options, const ThreadPool& thread_pool) {
  LoadResult result;
  IngestReport& report = result.report;
  for (const DomainFile& source : options.catalog_files) {
    ASSIGN_OR_RETURN(CatalogFileReport file_report,
                     ReadCatalogFile(source, options.catalog_options, result.catalog));
    report.catalog_files.push_back(std::move(file_report));
  }
  NameMap<VariantIndex> catalog_sections = GroupVariants(result.catalog);

  std::ranges::sort(options.event_files, {}, &DomainFile::name);
  ASSIGN_OR_RETURN(std::vector<EventFile> files, ReadEventFiles(options, thread_pool));
  RETURN_IF_ERROR(CheckColumnsNotSwapped(options, files));

  // The domains and ids in order of first appearance, without histories.
  Dataset raw_dataset{.event_types = options.event_options.event_types};
  for (size_t file_index = 0; file_index < files.size(); ++file_index) {
    const DomainFile& source = options.event_files[file_index];
    EventFile& file = files[file_index];
    const size_t first_domain_index = raw_dataset.domains.size();
    RETURN_IF_ERROR(
        AnnotateStatus(source.path, AssignItemsToDomains(source.name, options.domain_names,
                                                         catalog_sections, file, raw_dataset)));
    RETURN_IF_ERROR(NormalizeRatings(
        options, std::span(raw_dataset.domains).subspan(first_domain_index), file));
    report.event_files.push_back(std::move(file.report));
  }

  Ragged<Event> events_by_user = GroupByUser(std::move(files), raw_dataset.user_ids);
  DropUsers(options, raw_dataset.user_ids, events_by_user, report);
  const size_t row_count = events_by_user.values.size();
  result.dataset =
      ReindexDataset(raw_dataset, std::move(events_by_user), thread_pool, options.duplicate_policy)
          .dataset;
  report.duplicate_row_count = row_count - result.dataset.histories.values.size();

  const CatalogView catalog_view(std::move(catalog_sections), result.dataset);
  RETURN_IF_ERROR(catalog_view.CheckUnambiguous());
  report.domains = BuildDomainReports(result.dataset, options.show_user_ids);
  report.catalog_coverage = catalog_view.ComputeCoverage();
  return result;
}

}  // namespace bridgerec
