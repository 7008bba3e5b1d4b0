#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <absl/status/status.h>
#include <absl/status/statusor.h>

#include "bridgerec/v1/recommendation.pb.h"
#include "cli/flags/flags.h"

namespace bridgerec {

// The flags that select the target domain and the users of a request. Const methods are
// thread-safe.
class UserFlags {
 public:
  // Declares the flags. `file_usage` and `file_help` describe the flag that names a file of many
  // users in place of one user, and that flag is returned.
  Flags::Flag Declare(Flags& flags, const std::string& file_usage, const std::string& file_help);

  // Parses --history. Returns InvalidArgument for a value that is not DOMAIN:ITEM.
  absl::Status Validate();

  // True if --user or --history is given.
  bool is_single_user() const { return !user_id_.empty() || !history_values_.empty(); }
  const std::string& user_id() const { return user_id_; }
  const std::string& file_path() const { return file_path_; }
  const std::string& file_encoding() const { return file_encoding_; }

  // Returns the ids in file_path() or, without a file, only user_id(), which may be empty. Fails
  // like ReadUserIds.
  absl::StatusOr<std::vector<std::string>> LoadUserIds() const;

  // Returns a v1::RecommendRequest or v1::ScoreRequest for `user_id`, with the values of --target,
  // --history and --best-sellers. Requires a successful Validate.
  template <typename Request>
  Request MakeRequest(std::string_view user_id) const {
    Request request;
    request.set_target_domain(target_domain_);
    request.mutable_user_id()->assign(user_id);
    request.mutable_history()->Assign(history_.begin(), history_.end());
    request.set_best_sellers(use_best_sellers_);
    return request;
  }

  // Prints to standard error the user and the --history values that `unrecognized` reports.
  void WarnUnrecognized(const v1::Unrecognized& unrecognized) const;

 private:
  std::string target_domain_;
  std::string user_id_;
  std::vector<std::string> history_values_;
  std::vector<v1::Event> history_;  // Parsed from history_values_.
  std::string file_path_;
  std::string file_encoding_;
  bool use_best_sellers_ = false;
};

}  // namespace bridgerec
