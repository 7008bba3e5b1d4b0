#include "core/base/batch_id_encoder.h"

#include <random>

#include <xxhash.h>

namespace bridgerec {

BatchIdEncoder::BatchIdEncoder() : seed_(std::random_device()()) {}

void BatchIdEncoder::Push(std::string_view id) {
  const XXH128_hash_t hash = XXH3_128bits_withSeed(id.data(), id.size(), seed_);
  index_by_hash_.prefetch(pending_hashes_.emplace_back(hash.low64, hash.high64));
  pending_ids_.AddRow(id);
}

std::span<const uint32_t> BatchIdEncoder::Flush() {
  batch_indexes_.clear();
  for (size_t i = 0; i < pending_hashes_.size(); ++i) {
    const auto [entry, inserted] = index_by_hash_.try_emplace(pending_hashes_[i], ids_.size());
    if (inserted) ids_.AddRow(pending_ids_[i]);
    batch_indexes_.push_back(entry->second);
  }
  pending_hashes_.clear();
  pending_ids_.values.clear();
  pending_ids_.offsets.resize(1);
  return batch_indexes_;
}

IdDictionary BatchIdEncoder::Finish() && {
  index_by_hash_ = {};
  return IdDictionary(std::move(ids_));
}

}  // namespace bridgerec
