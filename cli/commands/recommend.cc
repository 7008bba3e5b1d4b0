#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <format>
#include <memory>
#include <print>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "bridgerec/v1/recommendation.pb.h"
#include "cli/commands/command.h"
#include "cli/flags/flags.h"
#include "cli/flags/list_flags.h"
#include "cli/flags/output_flags.h"
#include "cli/flags/query_backend.h"
#include "cli/flags/user_flags.h"
#include "cli/output/row_writer.h"
#include "core/base/status.h"
#include "core/base/string_util.h"
#include "core/base/thread_pool.h"
#include "core/serving/recommender.h"

namespace bridgerec {
namespace {

// One BatchRecommend call asks for about kItemsPerBatch items. Each thread completes about
// kBatchesPerThread calls before their rows are written, which bounds the buffered output.
constexpr size_t kItemsPerBatch = 2000;
constexpr size_t kMaxUsersPerBatch = 256;
constexpr size_t kBatchesPerThread = 16;

using UserIds = std::span<const std::string_view>;

struct BatchOutput {
  std::string rows;           // From RowWriter::FormatRow.
  size_t fallback_count = 0;  // The users who got best sellers.
  v1::Unrecognized last_unrecognized;
};

// Returns at most `max_count` of `user_ids`, from `first_index`.
UserIds GetSlice(UserIds user_ids, size_t first_index, size_t max_count) {
  return user_ids.subspan(first_index, std::min(max_count, user_ids.size() - first_index));
}

nlohmann::ordered_json BuildReasonsJson(const v1::RecommendedItem& item) {
  auto reasons = nlohmann::ordered_json::array();
  for (const v1::Reason& reason : item.reasons()) {
    nlohmann::ordered_json& entry = reasons.emplace_back();
    entry["domain"] = reason.domain();
    entry["item"] = reason.item_id();
    if (!reason.title().empty()) entry["title"] = reason.title();
    if (reason.has_confidence()) {
      entry["confidence"] = reason.confidence();
      entry["lift"] = reason.lift();
    }
  }
  return reasons;
}

std::string FormatReasons(const v1::RecommendedItem& item) {
  std::vector<std::string> reasons;
  for (const v1::Reason& reason : item.reasons()) {
    std::string& text = reasons.emplace_back(
        reason.domain() + ':' + (reason.title().empty() ? reason.item_id() : reason.title()));
    if (reason.has_confidence()) {
      text += std::format(" [confidence {:.2f} lift {:.1f}]", reason.confidence(), reason.lift());
    }
  }
  return JoinStrings(reasons, " | ");
}

class RecommendCommand final : public Command {
 public:
  Help GetHelp() const override {
    return {"recommend", "List the top items of a domain for one user, a file of users, or all",
            "bridgerec recommend --store store --target music --user customer-7 --explain"};
  }

  void DeclareFlags(Flags& flags) override {
    const Flags::Flag server_flag = backend_.Declare(flags);
    output_flags_.Declare(flags);
    const Flags::Flag file_flag =
        user_flags_.Declare(flags, "--users FILE", "A table with a user column, or a list of ids");
    flags.AddSwitch("--all-users", all_users_, "Every user in --store")
        .ExcludeFlag(file_flag)
        .ExcludeFlag(server_flag);
    list_flags_.Declare(flags);
    flags.AddSwitch("--include-history", include_history_,
                    "Also list the items in the user's history");
    flags.AddSwitch("--explain", explain_, "Add the history items that led to each item");
    flags.AddThreadsOption(thread_count_);
  }

  absl::Status ValidateFlags() override {
    RETURN_IF_ERROR(backend_.Validate());
    if (user_flags_.is_single_user() == (all_users_ || !user_flags_.file_path().empty())) {
      return InvalidArgumentError(
          "give --user ID or --history DOMAIN:ITEM, or else --users FILE or --all-users");
    }
    return user_flags_.Validate();
  }

  absl::Status Run() override {
    ASSIGN_OR_RETURN(const std::vector<std::string> named_ids, user_flags_.LoadUserIds());
    RETURN_IF_ERROR(backend_.Open());
    const std::vector<std::string_view> user_ids =
        all_users_ ? backend_.recommender()->ListUserIds()
                   : std::vector<std::string_view>(named_ids.begin(), named_ids.end());
    ASSIGN_OR_RETURN(RowWriter writer,
                     output_flags_.OpenWriter(user_flags_.is_single_user(),
                                              {"user", "rank", "item", "score", "rating", "basis",
                                               "title", explain_ ? "reasons" : ""}));
    ASSIGN_OR_RETURN(const size_t fallback_count, WriteRecommendations(user_ids, writer));
    if (fallback_count > 0 && user_flags_.is_single_user()) {
      std::println(stderr,
                   "these are best sellers: the user has no positive event on an item that the "
                   "model knows in the target or its sources");
    } else if (fallback_count > 0) {
      std::println(stderr, "{} of {} users got best sellers, as they have no usable history",
                   fallback_count, user_ids.size());
    }
    return writer.Commit();
  }

 private:
  // Writes the rows of `user_ids` in order, and returns the number of users who got best sellers.
  absl::StatusOr<size_t> WriteRecommendations(UserIds user_ids, RowWriter& writer) const {
    const ThreadPool thread_pool(thread_count_);
    const size_t batch_size =
        std::clamp<size_t>(kItemsPerBatch / list_flags_.item_count(), 1, kMaxUsersPerBatch);
    const size_t round_size = batch_size * kBatchesPerThread * thread_pool.thread_count();
    size_t fallback_count = 0;
    for (size_t first_index = 0; first_index < user_ids.size(); first_index += round_size) {
      const UserIds round_ids = GetSlice(user_ids, first_index, round_size);
      std::vector<BatchOutput> outputs((round_ids.size() + batch_size - 1) / batch_size);
      RETURN_IF_ERROR(thread_pool.ParallelForWithStatus(outputs.size(), [&](size_t batch_index) {
        return RunBatch(GetSlice(round_ids, batch_index * batch_size, batch_size), writer,
                        outputs[batch_index]);
      }));
      if (first_index == 0) PrintWarnings(outputs[0]);
      for (const BatchOutput& output : outputs) {
        writer.WriteFormattedRows(output.rows);
        fallback_count += output.fallback_count;
      }
    }
    return fallback_count;
  }

  void PrintWarnings(const BatchOutput& first_output) const {
    ListFlags::WarnUnrecognized(first_output.last_unrecognized);
    if (!user_flags_.is_single_user()) return;
    user_flags_.WarnUnrecognized(first_output.last_unrecognized);
    if (first_output.rows.empty()) {
      std::println(stderr, "the filters and the catalog leave no item to list");
    }
  }

  v1::RecommendRequest BuildRequest(std::string_view user_id) const {
    auto request = user_flags_.MakeRequest<v1::RecommendRequest>(user_id);
    list_flags_.ApplyToRequest(request);
    request.set_include_history(include_history_);
    request.set_explain(explain_);
    request.set_include_titles(output_flags_.IncludesTitles(user_flags_.is_single_user()));
    return request;
  }

  // Fetches every page for `user_ids`, which must not be empty, into `output`. Thread-safe.
  absl::Status RunBatch(UserIds user_ids, const RowWriter& writer, BatchOutput& output) const {
    v1::BatchRecommendRequest batch;
    for (const std::string_view user_id : user_ids) *batch.add_requests() = BuildRequest(user_id);
    v1::BatchRecommendResponse response;
    RETURN_IF_ERROR(backend_.Call(
        [&](const auto& service) { return service.BatchRecommend(batch, response); }));
    if (response.results_size() != batch.requests_size()) {
      return absl::InternalError(std::format("the server returned {} results for {} requests",
                                             response.results_size(), batch.requests_size()));
    }
    const auto fetch_page = [&](const v1::RecommendRequest& request, v1::RecommendResponse& page) {
      return backend_.Call([&](const auto& service) { return service.Recommend(request, page); });
    };
    for (auto&& [request, result] :
         std::views::zip(batch.requests(), *response.mutable_results())) {
      RETURN_IF_ERROR(absl::Status(static_cast<absl::StatusCode>(result.code()), result.message()));
      RETURN_IF_ERROR(
          list_flags_.FetchRemainingPages(request, *result.mutable_response(), fetch_page));
      output.fallback_count += result.response().basis() == v1::BASIS_POPULAR ? 1 : 0;
      FormatRows(request.user_id(), result.response(), writer, output.rows);
    }
    output.last_unrecognized = response.results().rbegin()->response().unrecognized();
    return absl::OkStatus();
  }

  void FormatRows(const std::string& user_id, const v1::RecommendResponse& response,
                  const RowWriter& writer, std::string& buffer) const {
    for (int64_t rank = 0; const v1::RecommendedItem& item : response.items()) {
      const auto format_row = [&](RowWriter::Cell reasons) {
        writer.FormatRow({user_id, ++rank, item.item_id(), item.score(), GetPredictedRating(item),
                          GetBasisName(response.basis()), item.title(), reasons},
                         buffer);
      };
      if (!explain_) {
        format_row(std::string_view());
      } else if (writer.format() == RowWriter::Format::kJson) {
        const nlohmann::ordered_json reasons = BuildReasonsJson(item);
        format_row(&reasons);
      } else {
        format_row(FormatReasons(item));
      }
    }
  }

  QueryBackend backend_;
  OutputFlags output_flags_;
  UserFlags user_flags_;
  ListFlags list_flags_;
  bool all_users_ = false;
  bool include_history_ = false;
  bool explain_ = false;
  int thread_count_ = 0;
};

}  // namespace

std::unique_ptr<Command> MakeRecommendCommand() { return std::make_unique<RecommendCommand>(); }

}  // namespace bridgerec
