#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "core/base/ragged.h"

namespace bridgerec {

// The longest user or item id that files and requests may hold.
inline constexpr size_t kMaxIdBytes = 512;

// Maps opaque string ids to consecutive indexes from 0, in order of insertion, and back. It owns
// copies of the ids. Const methods are thread-safe.
class IdDictionary {
 public:
  IdDictionary() : IdDictionary(Ragged<char>()) {}
  // Gives row i of `ids` the index i. The rows must be distinct.
  explicit IdDictionary(Ragged<char> ids);
  IdDictionary(const IdDictionary& other);
  IdDictionary(IdDictionary&&) noexcept;
  IdDictionary& operator=(IdDictionary other) noexcept;
  ~IdDictionary();

  // Returns the index of `id`, after inserting it if it is new.
  uint32_t Add(std::string_view id);

  // Returns the index of `id`, or nullopt if it was never added.
  std::optional<uint32_t> Find(std::string_view id) const;

  // Prefetches the memory that Find will read for `ids`, so that their cache misses overlap.
  void Prefetch(std::span<const std::string_view> ids) const;

  // Returns the id at `index`, which must be less than size(). Add invalidates the result.
  std::string_view operator[](uint32_t index) const;

  size_t size() const { return ids().size(); }
  const Ragged<char>& ids() const;

 private:
  struct Impl;  // On the heap, because its hash set points to its ids.
  std::unique_ptr<Impl> impl_;
};

}  // namespace bridgerec
