#include "cli/flags/user_flags.h"

#include <cstdio>
#include <print>

#include "cli/flags/flag_values.h"
#include "cli/flags/user_file.h"
#include "core/base/status.h"

namespace bridgerec {

Flags::Flag UserFlags::Declare(Flags& flags, const std::string& file_usage,
                               const std::string& file_help) {
  flags.AddOption("--target NAME", target_domain_, "The domain of the items")
      .MarkRequired()
      .RequireUtf8();
  const Flags::Flag user_flag =
      flags.AddOption("--user ID", user_id_, "A user known to the model").RequireUtf8();
  const Flags::Flag history_flag =
      flags
          .AddOption("--history DOMAIN:ITEM", history_values_,
                     "Ids of items to add to the user's stored history")
          .RequireUtf8();
  const Flags::Flag file_flag = flags.AddOption(file_usage, file_path_, file_help)
                                    .ExcludeFlag(user_flag)
                                    .ExcludeFlag(history_flag);
  flags.AddOption("--encoding NAME", file_encoding_, "The encoding of that file (default: UTF-8)");
  flags.AddSwitch("--best-sellers", use_best_sellers_,
                  "Rank by sales, as the control group of an A/B test");
  return file_flag;
}

absl::Status UserFlags::Validate() {
  for (const std::string& value : history_values_) {
    ASSIGN_OR_RETURN(const DomainItem item, ParseDomainItem("--history", value));
    v1::Event& event = history_.emplace_back();
    event.set_domain(item.domain_name);
    event.set_item_id(item.item_id);
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<std::string>> UserFlags::LoadUserIds() const {
  if (file_path_.empty()) return std::vector{user_id_};
  return ReadUserIds(file_path_, file_encoding_);
}

void UserFlags::WarnUnrecognized(const v1::Unrecognized& unrecognized) const {
  if (unrecognized.user_id()) std::println(stderr, "the model does not know this user");
  for (const int history_index : unrecognized.history_indexes()) {
    std::println(stderr,
                 "the model does not know {}; --history takes a domain that it was trained on and "
                 "an item's id, not its title",
                 history_values_.at(history_index));
  }
}

}  // namespace bridgerec
