#pragma once

#include <mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/status.h"

namespace bridgerec {

// The bearer tokens of a file that may be replaced while the server runs. Thread-safe.
class TokenSet {
 public:
  // Reads nothing until Refresh is called. An empty `path` means that there is no file.
  explicit TokenSet(std::string path) : path_(std::move(path)) {}

  // Rereads the file, and returns true if the tokens changed. Keeps the current tokens and returns
  // the error if the file is unreadable or malformed. A file without tokens empties the set.
  absl::StatusOr<bool> Refresh();

  // Returns true if `token` is in the set. The time taken does not depend on a common prefix.
  bool Contains(std::string_view token) const;

  bool is_configured() const { return !path_.empty(); }

 private:
  const std::string path_;
  mutable std::mutex mutex_;  // Guards tokens_.
  std::vector<std::string> tokens_;
};

}  // namespace bridgerec
