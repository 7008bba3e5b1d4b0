#include "cli/output/ingest_report.h"

#include <algorithm>
#include <cstddef>
#include <format>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/output/error_message.h"
#include "core/base/number_format.h"
#include "core/base/status.h"
#include "core/base/string_util.h"
#include "core/dataset/domain_stats.h"
#include "core/ingest/event_type_counter.h"
#include "core/ingest/id_mismatch.h"
#include "core/ingest/scale_inference.h"
#include "core/ingest/table/columns.h"
#include "core/ingest/table/table.h"

namespace bridgerec {
namespace {

// For example: user = "Customer ID", item = "SKU"; ignored: "Price"
std::string FormatColumnMapping(const ColumnMapping& mapping) {
  std::vector<std::string> mapped_columns;
  std::vector<std::string> ignored_columns;
  for (size_t column_index = 0; column_index < mapping.header_names.size(); ++column_index) {
    const std::string& header_name = mapping.header_names[column_index];
    const std::string name = mapping.has_header ? QuoteForMessage(header_name)
                                                : std::format("column {}", column_index + 1);
    const auto* field = std::ranges::find(mapping.column_indexes, static_cast<int>(column_index));
    if (field != mapping.column_indexes.end()) {
      const auto column = static_cast<Column>(field - mapping.column_indexes.begin());
      mapped_columns.push_back(std::format("{} = {}", GetColumnLabel(column), name));
    } else if (!mapping.has_header || !header_name.empty()) {
      ignored_columns.push_back(name);
    }
  }
  return std::format(
      "{}{}{}{}", mapping.has_header ? "" : "no header; ", JoinStrings(mapped_columns, ", "),
      ignored_columns.empty() ? "" : "; ignored: ", JoinStrings(ignored_columns, ", "));
}

// Returns the lines that event and catalog files have in common.
std::string FormatTableReport(const std::string& path, size_t row_count, const TableReport& table) {
  std::string text = std::format("{}: {}\n  columns: {}\n", path, FormatCount(row_count, "row"),
                                 FormatColumnMapping(table.column_mapping));
  if (table.part_count > 1) text += std::format("  in {} part files\n", table.part_count);
  if (table.bad_row_count > 0) {
    text += std::format("  dropped: {} bad rows; the first is {}\n", table.bad_row_count,
                        FormatError(table.first_bad_row_error));
  }
  return text;
}

// Returns the text that follows a count of rows.
std::string_view FormatDropReason(DropReason reason) {
  switch (reason) {
    case DropReason::kZeroWeightType:
      return "of a type with weight 0";
    case DropReason::kUnknownType:
      return "of an unknown type; see --event-weight";
    case DropReason::kUnselectedDomain:
      return "outside the domains named";
    case DropReason::kMissingItem:
      return "without an item";
    case DropReason::kItemWithoutDomain:
      return "whose item is in no domain";
    case DropReason::kRatingOutOfScale:
      return "with a rating outside the scale";
    case DropReason::kMissingUser:
      return "without a user";
  }
  std::unreachable();
}

std::string FormatEventFileReport(const EventFileReport& report) {
  std::string text = FormatTableReport(report.path, report.row_count, report.table);
  if (!report.frequent_types.empty()) {
    text += std::format("  types: {}\n", FormatEventTypeCounts(report.frequent_types));
  }
  if (report.negative_row_count > 0) {
    text += std::format("  {} rows are returns, cancellations or dislikes\n",
                        report.negative_row_count);
  }
  for (const auto& [reason, row_count] : report.dropped_row_counts) {
    text +=
        std::format("  dropped: {} {}\n", FormatCount(row_count, "row"), FormatDropReason(reason));
  }
  for (const auto& [rating, row_count] : report.placeholder_ratings) {
    text += std::format("  {} ratings of {} are treated as unrated; see --rating-scale\n",
                        row_count, FormatShortestDecimal(rating));
  }
  return text;
}

std::string FormatOutlierUsers(const OutlierUserReport& report) {
  const std::string largest_user_id =
      report.largest_user_id ? std::format(", {},", QuoteForMessage(*report.largest_user_id)) : "";
  return std::format(
      "dropped: {} with over {} rows, as a bot or a shared guest id has; the largest{} has {}. "
      "See --max-user-rows\n",
      FormatCount(report.user_count, "outlier user"), report.max_events_per_user, largest_user_id,
      report.largest_row_count);
}

std::string_view FormatIdDifference(IdDifference difference) {
  switch (difference) {
    case IdDifference::kLetterCase:
      return "letter case";
    case IdDifference::kLeadingZeros:
      return "leading zeros";
    case IdDifference::kTrailingDecimalZero:
      return "a trailing .0";
    case IdDifference::kPunctuation:
      return "punctuation or spaces";
    case IdDifference::kPrefixOrSuffix:
      return "a prefix or suffix";
  }
  std::unreachable();
}

std::string FormatIdFormat(const IdFormat& format) {
  return QuoteForMessage(format.pattern) +
         (format.example_id ? ", such as " + QuoteForMessage(*format.example_id) : "");
}

std::string FormatIdMismatch(const IdMismatch& mismatch) {
  std::string formats =
      std::format("ids here have the form {}, and elsewhere {}",
                  FormatIdFormat(mismatch.inside_format), FormatIdFormat(mismatch.outside_format));
  if (!mismatch.difference) return formats;
  return std::format("{} more differ only in {}; {}", mismatch.match_count,
                     FormatIdDifference(*mismatch.difference), formats);
}

std::string FormatDomainReport(const DomainReport& report) {
  const DomainStats& stats = report.stats;
  const std::string ratings =
      report.scale ? std::format("ratings {} to {}", FormatShortestDecimal(report.scale->low),
                                 FormatShortestDecimal(report.scale->high))
                   : "no ratings";
  std::string text = std::format(
      "{}: {} events, {} users ({} shared with another domain), {} items, {}\n", report.name,
      stats.event_count, stats.user_count, stats.shared_user_count, report.item_count, ratings);
  if (stats.shared_item_count > 0) {
    text += std::format("  {} items, with {} events, are in another domain too\n",
                        stats.shared_item_count, stats.shared_event_count);
  }
  if (report.id_mismatch) {
    text += std::format("  few shared users: {}\n", FormatIdMismatch(*report.id_mismatch));
  }
  return text;
}

}  // namespace

std::string FormatIngestReport(const IngestReport& report) {
  std::string text;
  for (const CatalogFileReport& file : report.catalog_files) text += FormatCatalogFileReport(file);
  for (const EventFileReport& file : report.event_files) text += FormatEventFileReport(file);
  if (report.erased_user_count > 0) {
    text += std::format("dropped: {}\n", FormatCount(report.erased_user_count, "erased user"));
  }
  if (report.outlier_users) text += FormatOutlierUsers(*report.outlier_users);
  if (report.duplicate_row_count > 0) {
    text += std::format("{} rows repeat a user and item; the latest rating counts\n",
                        report.duplicate_row_count);
  }
  for (const DomainReport& domain : report.domains) text += FormatDomainReport(domain);
  return text + FormatCatalogCoverage(report.catalog_coverage);
}

std::string FormatCatalogFileReport(const CatalogFileReport& report) {
  return FormatTableReport(report.path, report.row_count, report.table);
}

std::string FormatCatalogCoverage(std::span<const CatalogCoverage> coverage) {
  std::string text;
  for (const CatalogCoverage& domain : coverage) {
    text += std::format(
        "{} catalog: of {} items with events, {} are missing from it and {} are unavailable, so "
        "not recommended; {} more have no events yet\n",
        domain.domain_name, domain.item_count, domain.missing_count, domain.unavailable_count,
        domain.cold_item_count);
  }
  return text;
}

}  // namespace bridgerec
