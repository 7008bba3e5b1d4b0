#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <absl/container/flat_hash_set.h>

#include "core/store/writer.h"

namespace bridgerec {

// The customers who have been erased from a store, known only by keyed hashes of their ids. Const
// methods are thread-safe.
class UserTombstones {
 public:
  static absl::StatusOr<UserTombstones> Load(const std::filesystem::path& store);
  absl::Status Save(const StoreWriter& writer) const;

  void Add(std::string_view user);
  bool Contains(std::string_view user) const { return !empty() && digests_.contains(Digest(user)); }

  bool empty() const { return digests_.empty(); }
  size_t size() const { return digests_.size(); }

 private:
  std::string Digest(std::string_view user) const;

  std::string key_;
  absl::flat_hash_set<std::string> digests_;
};

}  // namespace bridgerec
