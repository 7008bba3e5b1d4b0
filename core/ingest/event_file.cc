#include "core/ingest/event_file.h"

#include <cmath>
#include <format>
#include <optional>
#include <span>
#include <string_view>

#include <absl/container/flat_hash_set.h>
#include <absl/status/status.h>
#include <re2/re2.h>

#include "core/base/batch_id_encoder.h"
#include "core/base/hash.h"
#include "core/base/status.h"
#include "core/base/string_util.h"
#include "core/ingest/date_order.h"
#include "core/ingest/event_type_counter.h"
#include "core/ingest/remedy.h"
#include "core/ingest/table/cell_values.h"
#include "core/ingest/table/columns.h"
#include "core/ingest/table/remedy.h"
#include "core/ingest/table/row.h"

namespace bridgerec {
namespace {

// Far above any scale in use. A larger value is a time or an id in the wrong column.
constexpr double kMaxRating = 1000;
// The limit on the size of EventFile::first_location_by_rating.
constexpr size_t kMaxRatingLocationCount = 10'000;
constexpr size_t kBatchRowCount = 64;
// The weight of an event of an unknown type, until the whole column has been read.
constexpr float kUnknownTypeWeight = -2;

absl::Status MakeNoEventsError(const EventFileReport& report) {
  const std::string message = std::format("{}: no row has a user and an item", report.path);
  const absl::Status& cause = report.table.first_bad_row_error;
  if (cause.ok()) return absl::InvalidArgumentError(message);
  return WithRemediesOf(
      InvalidArgumentError("{}; the first bad row is {}", message, GetMessage(cause)), cause);
}

// Builds an EventFile from the rows of a table.
class EventFileBuilder {
 public:
  explicit EventFileBuilder(const EventOptions& options)
      : options_(options), type_counter_(options.event_types) {}

  absl::Status AddRow(const Row& row) {
    ASSIGN_OR_RETURN(const std::string_view user_id, row.ReadId(Column::kUser));
    // As an id, the missing value of guest orders would merge them all into one user.
    if (IsMissing(user_id)) return DropRow(DropReason::kMissingUser);
    const EventTypeCounter::Entry type = row.Has(Column::kType)
                                             ? type_counter_.CountRow(row[Column::kType])
                                             : EventTypeCounter::Entry{.weight = 1};
    if (type.weight == EventTypes::kIgnoredWeight) return DropRow(DropReason::kZeroWeightType);
    ASSIGN_OR_RETURN(const std::string_view item_id, row.ReadId(Column::kItem));
    if (item_id.empty() || item_id == "NULL" || item_id == "\\N") {
      return type.weight == 1 ? row.MakeError(Column::kItem, "is missing")
                              : DropRow(DropReason::kMissingItem);
    }

    Event event{.weight = type.weight.value_or(kUnknownTypeWeight)};
    if (type.weight == EventTypes::kNegativeWeight || IsReversal(row)) event.weight = 0;
    const Column rating_column =
        type.is_rating_type && !row.Has(Column::kRating) ? Column::kValue : Column::kRating;
    if (!IsMissing(row[rating_column])) {
      ASSIGN_OR_RETURN(event.rating, ReadRating(row, rating_column));
    }
    ASSIGN_OR_RETURN(const std::string_view domain_cell, ReadDomainCell(row));
    if (options_.use_order_as_time && !IsMissing(row[Column::kOrder])) {
      event.time = static_cast<uint32_t>(StableHash(row[Column::kOrder]) >> 33);
    } else if (!IsMissing(row[Column::kTime])) {
      ASSIGN_OR_RETURN(event.time, date_order_.ReadTime(row, file_.events.size()));
    }

    user_encoder_.Push(user_id);
    item_encoder_.Push(item_id);
    batch_cell_indexes_.push_back(IsMissing(domain_cell) ? kInvalidIndex
                                                         : file_.domain_cells.Add(domain_cell));
    file_.events.push_back(event);
    file_.report.negative_row_count += event.weight == 0 ? 1 : 0;
    if (batch_cell_indexes_.size() == kBatchRowCount) FlushBatch();
    return absl::OkStatus();
  }

  absl::StatusOr<EventFile> Finish(const std::string& path, TableReport table_report) && {
    FlushBatch();
    file_.user_ids = std::move(user_encoder_).Finish();
    file_.item_ids = std::move(item_encoder_).Finish();
    RETURN_IF_ERROR(date_order_.ResolveTimes(file_.events));
    file_.report.path = path;
    file_.report.row_count = file_.events.size();
    file_.report.table = std::move(table_report);
    RETURN_IF_ERROR(AnnotateStatus(path, ResolveUnknownTypes()));
    if (file_.events.empty()) return MakeNoEventsError(file_.report);
    UnmapUnusedColumns();
    return std::move(file_);
  }

 private:
  absl::Status DropRow(DropReason reason) {
    ++file_.report.dropped_row_counts[reason];
    return absl::OkStatus();
  }

  // Returns true if the status or a negative quantity marks `row` as a return or cancellation.
  bool IsReversal(const Row& row) {
    static const RE2 reversal_pattern("(?i)cancel|refund|return|void|fail|declin|chargeback");
    static const RE2 exception_pattern(R"((?i)partial|\b(no|non|not)\b|able)");
    if (row.Has(Column::kQuantity) && ParseNumber(row[Column::kQuantity]).value_or(1) < 0) {
      return true;
    }
    if (!row.Has(Column::kStatus)) return false;
    const uint32_t status_index = order_statuses_.Add(row[Column::kStatus]);
    if (status_index == is_reversal_by_status_.size()) {
      const std::string order_status(order_statuses_[status_index]);
      is_reversal_by_status_.push_back(RE2::PartialMatch(order_status, reversal_pattern) &&
                                       !RE2::PartialMatch(order_status, exception_pattern));
    }
    return is_reversal_by_status_[status_index];
  }

  absl::StatusOr<float> ReadRating(const Row& row, Column column) {
    std::optional<double> number = ParseNumber(row[column]);
    if (!number) {
      const std::string word = NormalizeName(row[column]);
      const std::optional<bool> is_like =
          word == "like" || word == "dislike" ? word == "like" : ParseBool(word);
      if (!is_like) return row.MakeError(column, "is not a number");
      number = *is_like ? 1 : 0;
    }
    if (std::abs(*number) > kMaxRating) {
      return row.MakeError(column, std::format("is beyond the limit of {}", kMaxRating));
    }
    const auto rating = static_cast<float>(*number);
    std::map<float, std::string>& locations = file_.first_location_by_rating;
    if (locations.size() < kMaxRatingLocationCount && !locations.contains(rating)) {
      locations[rating] = row.FormatLocation();
    }
    return rating;
  }

  absl::StatusOr<std::string_view> ReadDomainCell(const Row& row) const {
    if (!options_.read_domain_column) return std::string_view();
    return row.ReadId(row.Has(Column::kDomain) ? Column::kDomain : Column::kCategories);
  }

  // Assigns the user and item indexes of the events in the current batch.
  void FlushBatch() {
    for (const uint32_t user_index : user_encoder_.Flush())
      file_.user_indexes.push_back(user_index);
    const std::span<Event> events = std::span(file_.events).last(batch_cell_indexes_.size());
    const std::span<const uint32_t> item_indexes = item_encoder_.Flush();
    for (size_t row_index = 0; row_index < events.size(); ++row_index) {
      const ItemIndex item_index(item_indexes[row_index]);
      events[row_index].item_index = item_index;
      const uint32_t cell_index = batch_cell_indexes_[row_index];
      if (cell_index != kInvalidIndex) RecordDomainCell(item_index, cell_index);
    }
    batch_cell_indexes_.clear();
  }

  void RecordDomainCell(ItemIndex item_index, uint32_t cell_index) {
    if (item_index.value() >= last_cell_by_item_.size()) {
      last_cell_by_item_.resize(size_t{item_index.value()} + 1, kInvalidIndex);
    }
    if (std::exchange(last_cell_by_item_[item_index.value()], cell_index) != cell_index &&
        recorded_item_cells_.emplace(item_index.value(), cell_index).second) {
      file_.item_domain_cells.emplace_back(item_index, cell_index);
    }
  }

  // Drops the events of unknown types, or ignores the column if it does not hold event types.
  absl::Status ResolveUnknownTypes() {
    ColumnMapping& mapping = file_.report.table.column_mapping;
    // A column named only "type" may hold the type of the product.
    if (mapping.Has(Column::kType) && !type_counter_.HasKnownType() &&
        NormalizeName(mapping.header_names[mapping.column_index(Column::kType)]) == "type") {
      mapping.Unmap(Column::kType);
      for (Event& event : file_.events) event.weight = event.weight == 0 ? 0 : 1;
      return absl::OkStatus();
    }
    file_.report.frequent_types = type_counter_.ListFrequentTypes();
    const size_t row_count = file_.events.size();
    file_.FilterEvents(DropReason::kUnknownType,
                       [](const Event& event) { return event.weight != kUnknownTypeWeight; });
    if (2 * file_.events.size() >= row_count) return absl::OkStatus();
    return WithRemedy(InvalidArgumentError("most rows are of an unknown type: {}",
                                           FormatEventTypeCounts(file_.report.frequent_types)),
                      IngestRemedy::kSetEventWeights);
  }

  void UnmapUnusedColumns() {
    ColumnMapping& mapping = file_.report.table.column_mapping;
    if (file_.first_location_by_rating.empty()) mapping.Unmap(Column::kValue);
    if (!options_.use_order_as_time) mapping.Unmap(Column::kOrder);
    if (!options_.read_domain_column) mapping.Unmap(Column::kDomain);
    if (!options_.read_domain_column || mapping.Has(Column::kDomain))
      mapping.Unmap(Column::kCategories);
  }

  const EventOptions& options_;
  EventFile file_;
  BatchIdEncoder user_encoder_;
  BatchIdEncoder item_encoder_;
  // For each row of the current batch: its index in file_.domain_cells, or kInvalidIndex.
  std::vector<uint32_t> batch_cell_indexes_;
  DateOrderResolver date_order_;
  EventTypeCounter type_counter_;
  IdDictionary order_statuses_;
  std::vector<bool> is_reversal_by_status_;  // By index in order_statuses_.
  std::vector<uint32_t> last_cell_by_item_;  // Avoids most lookups in recorded_item_cells_.
  absl::flat_hash_set<std::pair<uint32_t, uint32_t>> recorded_item_cells_;
};

}  // namespace

absl::StatusOr<EventFile> ReadEventFile(const std::string& path, const EventOptions& options) {
  EventFileBuilder builder(options);
  const auto add_row = [&](const Row& row) { return builder.AddRow(row); };
  ASSIGN_OR_RETURN(TableReport table_report,
                   ReadTable(path, Schema::ForEvents(), options.table, add_row));
  return std::move(builder).Finish(path, std::move(table_report));
}

}  // namespace bridgerec
