#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <sys/mman.h>

namespace bridgerec {

// Advises the kernel to back `array` with huge pages, which avoids most TLB misses under random
// access. Call it before `array` is first written. Does nothing if `array` spans no whole huge
// page.
template <typename T>
void PreferHugePages(std::span<T> array) {
  constexpr size_t kHugePageBytes = size_t{2} << 20;
  auto* const start = reinterpret_cast<char*>(array.data());
  const size_t padding = -reinterpret_cast<uintptr_t>(start) % kHugePageBytes;
  if (array.size_bytes() < padding + kHugePageBytes) return;
  madvise(start + padding, (array.size_bytes() - padding) / kHugePageBytes * kHugePageBytes,
          MADV_HUGEPAGE);
}

}  // namespace bridgerec
