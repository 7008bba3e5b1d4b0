#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "core/base/id_dictionary.h"
#include "core/base/ragged.h"

namespace bridgerec {

// Assigns the same indexes as IdDictionary::Add, one batch at a time. That is several times faster
// for a large dictionary: the cache misses of a batch overlap, and ids are compared by a 128-bit
// hash without reading their text. Not thread-safe.
class BatchIdEncoder {
 public:
  BatchIdEncoder();

  // Appends a copy of `id` to the current batch.
  void Push(std::string_view id);

  // Returns the index of each id pushed since the previous call. The next call invalidates it.
  std::span<const uint32_t> Flush();

  // Returns the dictionary of all ids. The current batch must be empty.
  IdDictionary Finish() &&;

 private:
  using Hash = std::pair<uint64_t, uint64_t>;
  struct LowBitsHasher {
    size_t operator()(const Hash& hash) const { return hash.first; }
  };

  uint64_t seed_;  // Random, so that input cannot be crafted to collide.
  absl::flat_hash_map<Hash, uint32_t, LowBitsHasher> index_by_hash_;
  Ragged<char> ids_;
  Ragged<char> pending_ids_;
  std::vector<Hash> pending_hashes_;
  std::vector<uint32_t> batch_indexes_;
};

}  // namespace bridgerec
