#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <ranges>

namespace bridgerec {

// The index of a user or item that does not exist.
inline constexpr uint32_t kInvalidIndex = std::numeric_limits<uint32_t>::max();

// A 32-bit index that converts neither to an integer nor to an index with another `Tag`. It has the
// object representation of uint32_t, so arrays of it are stored as they are.
template <typename Tag>
class StrongIndex {
 public:
  constexpr StrongIndex() = default;
  constexpr explicit StrongIndex(uint32_t value) : value_(value) {}

  // Returns the integer, for subscripting an array of this index space.
  constexpr uint32_t value() const { return value_; }

  // Returns a view of the indexes from 0 to `count` - 1.
  static constexpr auto Range(size_t count) {
    return std::views::iota(uint32_t{0}, static_cast<uint32_t>(count)) |
           std::views::transform([](uint32_t value) { return StrongIndex(value); });
  }

  friend constexpr auto operator<=>(StrongIndex, StrongIndex) = default;

 private:
  uint32_t value_ = 0;
};

// An item of the dataset, counted across all domains. It indexes embeddings and item statistics.
using ItemIndex = StrongIndex<struct ItemIndexTag>;

// An item of one domain, counted from that domain's best seller. It indexes the domain's ids and a
// target's item vectors. Domain converts between the two index spaces.
using DomainItemIndex = StrongIndex<struct DomainItemIndexTag>;

}  // namespace bridgerec
