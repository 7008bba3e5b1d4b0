#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "core/base/ragged.h"
#include "core/math/matrix.h"

namespace bridgerec {

// A sparse matrix in compressed sparse row format.
struct SparseMatrix {
  Ragged<uint32_t> columns;
  std::vector<float> values;  // Parallel to columns.values; empty if every value is 1.

  // Returns the sum of the values in `row`.
  float SumRow(size_t row) const {
    if (values.empty()) return static_cast<float>(columns[row].size());
    return std::accumulate(values.data() + columns.offsets[row],
                           values.data() + columns.offsets[row + 1], 0.0F);
  }
};

// A matrix for random row access, where memory latency dominates and 16-bit values halve it. Its
// column count must be a multiple of kBf16Lanes.
using Bf16Matrix = Eigen::Matrix<Eigen::bfloat16, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
inline constexpr Index kBf16Lanes = 8;

// Converts `block` to bfloat16 and writes it to the rows of `table` from `first_row` on. Both must
// have the same column count. Concurrent calls must write disjoint rows.
void StoreRows(const Matrix& block, Index first_row, Bf16Matrix& table);

// Returns rows of a sparse-dense product: row i of the result is
// row_scales[i] * sparse.row(first_row + i) * table. Thread-safe. Like StoreRows, it uses the best
// instruction set of the processor.
Matrix SumRows(const SparseMatrix& sparse, size_t first_row, std::span<const float> row_scales,
               const Bf16Matrix& table);

}  // namespace bridgerec
