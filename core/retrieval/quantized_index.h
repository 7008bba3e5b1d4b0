#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <absl/status/statusor.h>

#include "core/dataset/item_index.h"
#include "core/math/matrix.h"
#include "core/retrieval/scan_kernel.h"

namespace bridgerec {

// Items that are scored by  prior + query . vector,  with an 8-bit copy from which TopKSearch gets
// an upper bound of each score. Searches are fastest when high-scoring items and high-variance
// dimensions come first. A `query` must have vectors().cols() values, and an `item_index` must be
// less than size(). Immutable, so thread-safe.
class QuantizedIndex {
 public:
  // No sum overflows while the items and the query are within these limits.
  static constexpr float kMaxMagnitude = 1e12F;
  static constexpr Index kMaxWidth = 1024;

  // Returns an index that owns `vectors` and `priors`, which have one row and one value for each
  // DomainItemIndex. Without columns, the priors alone rank. Returns InvalidArgument if the sizes
  // differ, if the width exceeds kMaxWidth, or if a value is NaN or exceeds kMaxMagnitude.
  static absl::StatusOr<QuantizedIndex> Build(Matrix vectors, Vector priors);

  // Returns the exact score of `item_index` for `query`, with a fixed order of summation. Every
  // score is computed here.
  float Score(std::span<const float> query, DomainItemIndex item_index) const;

  // Prefetches the memory that Score reads for `item_index`.
  [[gnu::always_inline]] void Prefetch(DomainItemIndex item_index) const {
    PrefetchRow(vectors_, item_index.value());
    __builtin_prefetch(&priors_[item_index.value()]);
  }

  // Quantizes `query` into `query_codes` and returns the scan's arguments, without item_masks. They
  // point into this index and into `query_codes`.
  ScanInput PrepareScan(std::span<const float> query, std::vector<int32_t>& query_codes) const;

  // The number of items.
  size_t size() const { return static_cast<size_t>(priors_.size()); }
  const Matrix& vectors() const { return vectors_; }
  const Vector& priors() const { return priors_; }

 private:
  void EncodeItem(DomainItemIndex item_index);

  Matrix vectors_;
  Vector priors_;
  // The next five have the layouts that ScanStage and ScanInput give.
  std::array<std::vector<uint32_t>, kScanStageCount> item_codes_;
  std::array<std::vector<float>, kScanStageCount - 1> remaining_norms_;
  std::vector<BlockBound> block_bounds_;
  std::vector<float> scales_;
  std::vector<float> prior_upper_bounds_;
  double max_code_norm_ = 0;  // Over all items, each in units of its scale.
  double max_error_norm_ = 0;
};

}  // namespace bridgerec
