#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <xxhash.h>

namespace bridgerec {

// Returns the XXH3 hash of `bytes` under `seed`. The value is the same in every process and
// release, so it may be stored or decide a split.
inline uint64_t StableHash(std::span<const std::byte> bytes, uint64_t seed = 0) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

// Returns the StableHash of the bytes of `text`.
inline uint64_t StableHash(std::string_view text, uint64_t seed = 0) {
  return StableHash(std::as_bytes(std::span(text)), seed);
}

}  // namespace bridgerec
