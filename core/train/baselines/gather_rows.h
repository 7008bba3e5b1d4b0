#pragma once

#include <cstdint>
#include <iterator>
#include <span>

#include "core/dataset/item_index.h"
#include "core/math/matrix.h"

namespace bridgerec {

// Returns a copy of the rows of `users` at `user_indexes`, in that order.
inline Matrix GatherRows(const Matrix& users, std::span<const uint32_t> user_indexes) {
  return users(user_indexes, Eigen::all);
}

// Returns a copy of the rows of `items` at `item_indexes`, in that order.
inline Matrix GatherRows(const Matrix& items, std::span<const ItemIndex> item_indexes) {
  Matrix rows(std::ssize(item_indexes), items.cols());
  for (Index row = 0; row < rows.rows(); ++row)
    rows.row(row) = items.row(item_indexes[row].value());
  return rows;
}

}  // namespace bridgerec
