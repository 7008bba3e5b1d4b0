#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace bridgerec {

// A ragged array: row r is values[offsets[r]] up to values[offsets[r + 1]]. Appending invalidates
// the spans of all rows.
template <typename T>
struct Ragged {
  std::vector<uint64_t> offsets = {0};
  std::vector<T> values;

  // Returns the number of rows.
  size_t size() const { return offsets.size() - 1; }

  // Returns the values of `row`, which must be less than size().
  std::span<const T> operator[](size_t row) const {
    return {values.data() + offsets[row], values.data() + offsets[row + 1]};
  }
  std::span<T> MutableRow(size_t row) {
    return {values.data() + offsets[row], values.data() + offsets[row + 1]};
  }

  // Ends a row that consists of the values appended since the previous row ended.
  void EndRow() { offsets.push_back(values.size()); }

  // Appends a copy of `row`.
  void AddRow(std::span<const T> row) {
    values.append_range(row);
    EndRow();
  }
};

// Removes the values of each row of `ragged` for which predicate(row, row_size) is true. The row
// itself remains, empty.
template <typename T, typename Predicate>
void ClearRowsIf(Ragged<T>& ragged, const Predicate& predicate) {
  size_t kept_count = 0;
  for (size_t row = 0, begin = 0; row < ragged.size(); ++row) {
    const size_t end = ragged.offsets[row + 1];
    for (size_t i = predicate(row, end - begin) ? end : begin; i < end; ++i)
      ragged.values[kept_count++] = ragged.values[i];
    ragged.offsets[row + 1] = kept_count;
    begin = end;
  }
  ragged.values.resize(kept_count);
}

// Returns `row_count` rows of values, by a stable counting sort. generate(emit) must call
// emit(row, value) for every value; it runs twice, first to count and then to copy.
template <typename T, typename Generate>
Ragged<T> GroupByRow(size_t row_count, const Generate& generate) {
  Ragged<T> grouped;
  grouped.offsets.assign(row_count + 1, 0);
  generate([&](size_t row, const T&) { ++grouped.offsets[row + 1]; });
  std::partial_sum(grouped.offsets.begin(), grouped.offsets.end(), grouped.offsets.begin());
  grouped.values.resize(grouped.offsets.back());
  std::vector<uint64_t> cursors = grouped.offsets;
  generate([&](size_t row, const T& value) { grouped.values[cursors[row]++] = value; });
  return grouped;
}

}  // namespace bridgerec
