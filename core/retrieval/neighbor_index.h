#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <absl/status/statusor.h>

#include "core/base/ragged.h"
#include "core/math/matrix.h"

namespace faiss {
struct Index;
}  // namespace faiss

namespace bridgerec {

// The HNSW parameters M, efConstruction and efSearch.
inline constexpr int kHnswLinkCount = 12;
inline constexpr int kHnswEfConstruction = 40;
inline constexpr int kHnswEfSearch = 24;

// Finds the nearest rows by inner product (equation 2). It is the only user of FAISS, and runs it
// on the calling thread alone, so that building is deterministic. Immutable, so thread-safe; copies
// share one index. A default-constructed object must be assigned before any other use.
class NeighborIndex {
 public:
  // Returns a brute-force index over a copy of the rows of `vectors`. It is fast to build, and fast
  // enough for one batch of queries.
  static NeighborIndex BuildExact(const Matrix& vectors);

  // Returns an HNSW index over a copy of the rows of `vectors`. It is slow to build, and fast for
  // single queries.
  static NeighborIndex BuildHnsw(const Matrix& vectors);

  // Returns the index that Serialize wrote to `bytes`, or DataLoss if FAISS rejects them. FAISS
  // trusts its input, so `bytes` must have passed a checksum.
  static absl::StatusOr<NeighborIndex> Deserialize(std::vector<uint8_t> bytes);

  // Returns the index in FAISS's file format.
  std::vector<uint8_t> Serialize() const;

  // Returns up to `neighbor_count` row indexes for each row of `queries`, nearest first.
  Ragged<uint32_t> Search(const Eigen::Ref<const Matrix>& queries, size_t neighbor_count) const;

 private:
  std::shared_ptr<const faiss::Index> index_;
};

}  // namespace bridgerec
