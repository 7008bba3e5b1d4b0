#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <print>
#include <string>
#include <vector>

#include "cli/commands/command.h"
#include "cli/flags/flags.h"
#include "cli/flags/user_file.h"
#include "cli/output/row_writer.h"
#include "core/base/status.h"
#include "core/base/string_util.h"
#include "core/base/thread_pool.h"
#include "core/dataset/event.h"
#include "core/store/erasure.h"
#include "core/store/store.h"
#include "core/store/user_tombstones.h"
#include "core/store/version_info.h"
#include "core/store/writer.h"

namespace bridgerec {
namespace {

// Writes the events of `user` in `version` to `writer`, and a summary to standard error.
void WriteStoredUser(const std::string& version, const std::optional<StoredUser>& user,
                     RowWriter& writer) {
  if (!user) {
    std::println(stderr, "{} holds no data on this user", version);
    return;
  }
  std::println(stderr, "{} holds {} events and a list of {} neighbors{}{}", version,
               user->events.size(), user->neighbor_count,
               user->is_in_neighbor_index ? ", and an embedding in the neighbor index" : "",
               user->has_baseline_vectors ? ", and a vector for each target" : "");
  for (const StoredEvent& event : user->events) {
    const std::string time = event.time == kUntimed ? "" : FormatEventTime(event.time);
    writer.WriteRow({version, event.domain_name, event.item_id, event.rating, time, event.weight});
  }
}

// Prints the counts of `result` to standard error.
void PrintErasureSummary(const ErasureResult& result) {
  if (result.found_count > 0) {
    std::println(stderr, "erased {}", FormatCount(result.found_count, "user"));
  }
  if (result.unknown_count > 0) {
    std::println(stderr,
                 "no version holds {} of those given; check the spelling, and put spaces between "
                 "ids. Later training excludes every id given",
                 FormatCount(result.unknown_count, "id"));
  } else if (result.found_count == 0) {
    std::println(stderr,
                 "no version holds any id given; they were erased before, or are misspelled");
  }
}

class UsersShowCommand final : public Command {
 public:
  Help GetHelp() const override {
    return {"users show", "Print the data that every retained version holds on a user",
            "bridgerec users show --store store --user customer-7"};
  }

  void DeclareFlags(Flags& flags) override {
    flags.AddOption("--store DIR", store_path_, "The store").MarkRequired();
    flags.AddOption("--user ID", user_id_, "The user").MarkRequired().RequireUtf8();
    flags.AddJsonSwitch(use_json_);
  }

  absl::Status Run() override {
    RETURN_IF_ERROR(GetLiveVersionName(store_path_).status());
    ASSIGN_OR_RETURN(const UserTombstones tombstones, UserTombstones::Load(store_path_));
    if (tombstones.Contains(user_id_)) {
      std::println(stderr, "this user is on the list of erased users, as a keyed hash");
    }
    ASSIGN_OR_RETURN(RowWriter writer,
                     RowWriter::OpenStdout(
                         use_json_, {"version", "domain", "item", "rating", "time", "weight"}));
    absl::Status first_error;
    for (const std::string& version : ListVersions(store_path_)) {
      const absl::StatusOr<std::optional<StoredUser>> user =
          LoadStoredUser(store_path_, version, user_id_);
      first_error.Update(user.status());
      if (user.ok()) WriteStoredUser(version, *user, writer);
    }
    RETURN_IF_ERROR(writer.Commit());
    return first_error;
  }

 private:
  std::string store_path_;
  std::string user_id_;
  bool use_json_ = false;
};

class UsersForgetCommand final : public Command {
 public:
  Help GetHelp() const override {
    return {"users forget", "Erase users from every retained version, and from later training",
            "bridgerec users forget --store store --user customer-7"};
  }

  void DeclareFlags(Flags& flags) override {
    flags.AddOption("--store DIR", store_path_, "The store").MarkRequired();
    const Flags::Flag user_flag =
        flags.AddOption("--user ID", user_ids_, "The users").RequireUtf8();
    flags.AddOption("--users FILE", file_path_, "A table with a user column, or a list of ids")
        .ExcludeFlag(user_flag);
    flags.AddOption("--encoding NAME", file_encoding_,
                    "The encoding of that file (default: UTF-8)");
    flags.AddThreadsOption(thread_count_);
    flags.AddJsonSwitch(use_json_);
  }

  absl::Status ValidateFlags() override {
    if (!user_ids_.empty() || !file_path_.empty()) return absl::OkStatus();
    return InvalidArgumentError("give --user ID or --users FILE");
  }

  absl::Status Run() override {
    if (!file_path_.empty()) {
      ASSIGN_OR_RETURN(user_ids_, ReadUserIds(file_path_, file_encoding_));
    }
    std::erase(user_ids_, "");
    ASSIGN_OR_RETURN(const std::unique_ptr<StoreWriter> store_writer,
                     StoreWriter::Open(store_path_));
    ASSIGN_OR_RETURN(const ErasureResult result,
                     EraseUsersFromStore(*store_writer, user_ids_, ThreadPool(thread_count_)));
    ASSIGN_OR_RETURN(RowWriter writer,
                     RowWriter::OpenStdout(use_json_, {"version", "erased_users", "replaced_by"}));
    for (const auto& erased : result.versions) {
      writer.WriteRow(
          {erased.version, static_cast<int64_t>(erased.user_count), erased.replacement});
    }
    PrintErasureSummary(result);
    return writer.Commit();
  }

 private:
  std::string store_path_;
  std::vector<std::string> user_ids_;
  std::string file_path_;
  std::string file_encoding_;
  int thread_count_ = 0;
  bool use_json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeUsersShowCommand() { return std::make_unique<UsersShowCommand>(); }

std::unique_ptr<Command> MakeUsersForgetCommand() { return std::make_unique<UsersForgetCommand>(); }

}  // namespace bridgerec
