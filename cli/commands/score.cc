#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <format>
#include <memory>
#include <optional>
#include <print>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bridgerec/v1/recommendation.pb.h"
#include "cli/commands/command.h"
#include "cli/flags/flags.h"
#include "cli/flags/output_flags.h"
#include "cli/flags/query_backend.h"
#include "cli/flags/user_flags.h"
#include "cli/output/row_writer.h"
#include "core/base/id_dictionary.h"
#include "core/base/ragged.h"
#include "core/base/status.h"
#include "core/base/thread_pool.h"
#include "core/ingest/table/columns.h"
#include "core/ingest/table/row.h"
#include "core/ingest/table/table.h"
#include "core/serving/limits.h"
#include "core/serving/recommender.h"

namespace bridgerec {
namespace {

// One row of the input, and its result.
struct ScoredPair {
  uint32_t user_id_index = 0;  // In ScoreCommand::user_ids_.
  uint32_t item_id_index = 0;  // In ScoreCommand::item_ids_.
  float score = 0;
  std::optional<float> rating;
  bool is_known_item = false;
  std::string title;
  v1::Basis basis = v1::BASIS_UNSPECIFIED;
};

class ScoreCommand final : public Command {
 public:
  Help GetHelp() const override {
    return {"score", "Score given items for one user, or a file of user and item pairs",
            "bridgerec score --store store --target music --pairs pairs.csv --out scores.csv"};
  }

  void DeclareFlags(Flags& flags) override {
    backend_.Declare(flags);
    output_flags_.Declare(flags);
    const Flags::Flag pairs_flag =
        user_flags_.Declare(flags, "--pairs FILE", "A table with user and item columns");
    flags.AddOption("--item ID", item_values_, "The items to score")
        .RequireUtf8()
        .ExcludeFlag(pairs_flag);
    flags.AddThreadsOption(thread_count_);
  }

  absl::Status ValidateFlags() override {
    RETURN_IF_ERROR(backend_.Validate());
    if (user_flags_.file_path().empty()) {
      if (!user_flags_.is_single_user()) {
        return InvalidArgumentError("give --user ID, --history DOMAIN:ITEM or --pairs FILE");
      }
      if (item_values_.empty()) return InvalidArgumentError("give --item ID");
    }
    return user_flags_.Validate();
  }

  absl::Status Run() override {
    RETURN_IF_ERROR(ReadPairs());
    RETURN_IF_ERROR(backend_.Open());
    ASSIGN_OR_RETURN(RowWriter writer, output_flags_.OpenWriter(user_flags_.is_single_user(),
                                                                {"user", "item", "score", "rating",
                                                                 "known", "basis", "title"}));
    RETURN_IF_ERROR(ScoreAllPairs());
    for (const ScoredPair& pair : pairs_) {
      writer.WriteRow({user_ids_[pair.user_id_index], item_ids_[pair.item_id_index], pair.score,
                       pair.rating, pair.is_known_item, GetBasisName(pair.basis), pair.title});
    }
    const ptrdiff_t unknown_count = std::ranges::count(pairs_, false, &ScoredPair::is_known_item);
    if (unknown_count > 0) {
      std::println(stderr, "{} of {} rows have an item that the model does not know", unknown_count,
                   pairs_.size());
    }
    return writer.Commit();
  }

 private:
  void AddPair(std::string_view user_id, std::string_view item_id) {
    pairs_.push_back({user_ids_.Add(user_id), item_ids_.Add(item_id)});
  }

  absl::Status ReadPairs() {
    for (const std::string& item_id : item_values_) AddPair(user_flags_.user_id(), item_id);
    if (user_flags_.file_path().empty()) return absl::OkStatus();
    const auto add_row = [&](const Row& row) -> absl::Status {
      ASSIGN_OR_RETURN(const std::string_view user_id, row.ReadId(Column::kUser));
      ASSIGN_OR_RETURN(const std::string_view item_id, row.ReadId(Column::kItem));
      AddPair(user_id, item_id);
      return absl::OkStatus();
    };
    const Schema schema =
        Schema::ForList({Column::kUser, Column::kItem}, /*is_header_optional=*/true);
    return ReadTable(user_flags_.file_path(), schema, {.encoding = user_flags_.file_encoding()},
                     add_row)
        .status();
  }

  // Groups the pairs by user, so that a user's rows share requests wherever they are in the input.
  absl::Status ScoreAllPairs() {
    const Ragged<ScoredPair*> pairs_by_user =
        GroupByRow<ScoredPair*>(user_ids_.size(), [&](const auto& emit) {
          for (ScoredPair& pair : pairs_) emit(pair.user_id_index, &pair);
        });
    const ThreadPool thread_pool(thread_count_);
    return thread_pool.ParallelForWithStatus(pairs_by_user.size(), [&](size_t user_id_index) {
      return ScoreUserPairs(pairs_by_user[user_id_index]);
    });
  }

  // Sets the results of `pairs`, which must have one user. Thread-safe.
  absl::Status ScoreUserPairs(std::span<ScoredPair* const> pairs) const {
    for (size_t first_index = 0; first_index < pairs.size(); first_index += kMaxItemIds) {
      const std::span chunk =
          pairs.subspan(first_index, std::min<size_t>(kMaxItemIds, pairs.size() - first_index));
      auto request = user_flags_.MakeRequest<v1::ScoreRequest>(user_ids_[chunk[0]->user_id_index]);
      for (const ScoredPair* pair : chunk) {
        request.add_item_ids()->assign(item_ids_[pair->item_id_index]);
      }
      request.set_include_titles(output_flags_.IncludesTitles(user_flags_.is_single_user()));
      v1::ScoreResponse response;
      RETURN_IF_ERROR(
          backend_.Call([&](const auto& service) { return service.Score(request, response); }));
      if (response.items_size() != request.item_ids_size()) {
        return absl::InternalError(std::format("the server returned {} scores for {} items",
                                               response.items_size(), request.item_ids_size()));
      }
      if (user_flags_.file_path().empty() && first_index == 0) {
        user_flags_.WarnUnrecognized(response.unrecognized());
      }
      for (const auto& [pair, item] : std::views::zip(chunk, response.items())) {
        pair->score = item.score();
        pair->rating = GetPredictedRating(item);
        pair->is_known_item = item.known();
        pair->title = item.title();
        pair->basis = response.basis();
      }
    }
    return absl::OkStatus();
  }

  QueryBackend backend_;
  OutputFlags output_flags_;
  UserFlags user_flags_;
  int thread_count_ = 0;
  std::vector<std::string> item_values_;
  IdDictionary user_ids_;
  IdDictionary item_ids_;
  std::vector<ScoredPair> pairs_;
};

}  // namespace

std::unique_ptr<Command> MakeScoreCommand() { return std::make_unique<ScoreCommand>(); }

}  // namespace bridgerec
