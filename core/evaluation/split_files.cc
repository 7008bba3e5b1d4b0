#include "core/evaluation/split_files.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <format>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <ranges>
#include <string_view>
#include <system_error>

#include <absl/strings/str_replace.h>

#include "core/base/atomic_file_writer.h"
#include "core/base/status.h"
#include "core/dataset/event.h"
#include "core/dataset/item_index.h"
#include "core/evaluation/remedy.h"
#include "core/ingest/table/cell_values.h"
#include "core/ingest/table/columns.h"
#include "core/ingest/table/csv_text.h"
#include "core/ingest/table/row.h"
#include "core/ingest/table/table.h"

namespace bridgerec {
namespace {

namespace fs = std::filesystem;

// Occupies the rank of a listed item that is repeated or is not in the target, and is never a hit.
constexpr DomainItemIndex kPlaceholderItem(kInvalidIndex);

absl::Status WriteDomainFile(const Dataset& dataset, const Domain& domain, const fs::path& path) {
  ASSIGN_OR_RETURN(const std::unique_ptr<AtomicFileWriter> writer, AtomicFileWriter::Open(path));
  const bool has_weights = std::ranges::any_of(dataset.histories.values, [](const Event& event) {
    return event.weight != 1 && !event.is_dislike();
  });
  writer->Write(std::format("user,item,rating,timestamp{}\n", has_weights ? ",weight" : ""));
  for (uint32_t user_index = 0; user_index < dataset.histories.size(); ++user_index) {
    for (const Event& event : dataset.histories[user_index]) {
      if (!domain.Contains(event.item_index)) continue;
      writer->Write(std::format(
          "{},{},{},{}{}\n", FormatCsvCell(dataset.user_ids[user_index]),
          FormatCsvCell(domain.GetItemId(event.item_index)),
          event.is_rated() ? std::format("{:.5g}", domain.scale->FromUnit(event.rating)) : "",
          event.is_timed() ? std::to_string(event.time) : "",
          has_weights ? std::format(",{}", event.weight) : ""));
    }
  }
  return writer->Commit();
}

// The contents of an external system's table.
struct ExternalLists {
  // Parallel to Split::test_users: the user's items by rank, through Split::training_item_indexes.
  std::vector<std::map<double, DomainItemIndex>> items_by_rank;
  bool has_other_users = false;  // Whether some row is for a user who is not a test user.
};

absl::StatusOr<ExternalLists> ReadExternalLists(const std::string& path, const Dataset& dataset,
                                                const Domain& target, const Split& split) {
  ExternalLists lists;
  lists.items_by_rank.resize(split.test_users.size());
  const auto add_row = [&](const Row& row) -> absl::Status {
    ASSIGN_OR_RETURN(const std::string_view user_id, row.ReadId(Column::kUser));
    ASSIGN_OR_RETURN(const std::string_view item_id, row.ReadId(Column::kItem));
    const std::optional<double> rank = ParseNumber(row[Column::kRank]);
    if (!rank) return row.MakeError(Column::kRank, "is not a number");
    const std::optional<uint32_t> user_index = dataset.user_ids.Find(user_id);
    const auto test_user = std::ranges::lower_bound(split.test_users, user_index.value_or(0), {},
                                                    &TestUser::user_index);
    if (test_user == split.test_users.end() || test_user->user_index != user_index) {
      lists.has_other_users = true;
      return absl::OkStatus();
    }
    const std::optional<DomainItemIndex> index = target.FindItem(item_id);
    const DomainItemIndex item_index =
        index ? split.training_item_indexes[index->value()] : kPlaceholderItem;
    auto& items_by_rank = lists.items_by_rank[test_user - split.test_users.begin()];
    if (items_by_rank.emplace(*rank, item_index).first->second != item_index)
      return row.MakeError(Column::kRank, "is given to two of this user's items");
    return absl::OkStatus();
  };
  const Schema schema = Schema::ForList({Column::kUser, Column::kRank, Column::kItem});
  RETURN_IF_ERROR(ReadTable(path, schema, {}, add_row).status());
  return lists;
}

// Returns InvalidArgument if `lists` appear to have been made for another target or split.
absl::Status CheckListsMatchSplit(const ExternalLists& lists, const std::string& path,
                                  const Domain& target) {
  const auto has_target_item = [](const auto& items_by_rank) {
    return std::ranges::any_of(std::views::values(items_by_rank),
                               [](DomainItemIndex index) { return index != kPlaceholderItem; });
  };
  if (std::ranges::none_of(lists.items_by_rank, has_target_item)) {
    return WithRemedy(
        InvalidArgumentError("{}: no row gives a test user an item of {}", path, target.name),
        EvaluationRemedy::kListTestUsers);
  }
  const auto missing_count = std::ranges::count_if(
      lists.items_by_rank, [](const auto& items_by_rank) { return items_by_rank.empty(); });
  if (lists.has_other_users && 2 * missing_count > std::ssize(lists.items_by_rank)) {
    return WithRemedy(
        InvalidArgumentError("{}: most test users are missing and other users are listed", path),
        EvaluationRemedy::kUseSameSplit);
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status WriteSplit(const Dataset& dataset, const Split& split,
                        const fs::path& output_directory) {
  const fs::path train_directory = output_directory / "train";
  const fs::path users_path = output_directory / "users.csv";
  std::error_code error;
  if (fs::exists(train_directory, error) || fs::exists(users_path, error)) {
    return absl::AlreadyExistsError(std::format(
        "{} already contains a split; choose another directory", output_directory.string()));
  }
  fs::create_directories(train_directory, error);
  if (error)
    return absl::ErrnoToStatus(error.value(), "cannot create " + output_directory.string());
  for (const Domain& domain : split.training_dataset.domains) {
    const std::string file_name =
        absl::StrReplaceAll(domain.name, {{"%", "%25"}, {"/", "%2F"}}) + ".csv";
    RETURN_IF_ERROR(WriteDomainFile(split.training_dataset, domain, train_directory / file_name));
  }
  ASSIGN_OR_RETURN(const std::unique_ptr<AtomicFileWriter> writer,
                   AtomicFileWriter::Open(users_path));
  writer->Write("user\n");
  for (const TestUser& test_user : split.test_users)
    writer->Write(FormatCsvCell(dataset.user_ids[test_user.user_index]) + '\n');
  return writer->Commit();
}

absl::StatusOr<std::vector<UserEvaluation>> EvaluateExternalLists(const std::string& path,
                                                                  const Dataset& dataset,
                                                                  const Domain& target,
                                                                  const Split& split) {
  ASSIGN_OR_RETURN(const ExternalLists lists, ReadExternalLists(path, dataset, target, split));
  RETURN_IF_ERROR(CheckListsMatchSplit(lists, path, target));
  std::vector<UserEvaluation> evaluations(split.test_users.size());
  for (size_t i = 0; i < evaluations.size(); ++i) {
    std::vector<DomainItemIndex>& ranked_items = evaluations[i].ranked_items;
    for (const DomainItemIndex item_index :
         lists.items_by_rank[i] | std::views::values | std::views::take(kListLength)) {
      const bool is_repeated = std::ranges::contains(ranked_items, item_index);
      ranked_items.push_back(is_repeated ? kPlaceholderItem : item_index);
    }
    evaluations[i].metrics.AddRanking(ranked_items, split.test_users[i].ground_truth);
  }
  return evaluations;
}

}  // namespace bridgerec
