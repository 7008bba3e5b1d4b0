#include "core/train/nipt/embedding.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/base/huge_pages.h"
#include "core/base/ragged.h"
#include "core/dataset/dataset.h"
#include "core/dataset/domain.h"
#include "core/dataset/event.h"
#include "core/math/linear_algebra.h"
#include "core/math/random.h"
#include "core/train/nipt/hyperparameters.h"

namespace bridgerec {
namespace {

constexpr const auto& kParams = kNiptHyperparameters.embedding;

// The user-item matrix or its transpose, with a damping weight for each row.
struct DampedMatrix {
  SparseMatrix sparse;
  Vector row_weights;

  size_t row_count() const { return sparse.columns.size(); }

  // Sets the weight of each row to (its sum + offset) ^ exponent.
  void ComputeRowWeights(float offset, float exponent) {
    row_weights.resize(static_cast<Index>(row_count()));
    for (Index row = 0; row < row_weights.size(); ++row)
      row_weights[row] = std::pow(sparse.SumRow(row) + offset, exponent);
  }

  // Returns the product of the weighted rows [first, first + size) with `table`.
  Matrix MultiplyRows(const Bf16Matrix& table, size_t first, size_t size) const {
    return SumRows(sparse, first, AsSpan(row_weights).subspan(first, size), table);
  }

  // Returns the weights of the rows [first, first + size) as a diagonal matrix.
  auto GetWeightDiagonal(size_t first, size_t size) const {
    return row_weights(Eigen::seqN(first, size)).asDiagonal();
  }
};

// Returns an uninitialized matrix for random row access.
template <typename MatrixType>
MatrixType AllocateMatrix(size_t row_count, Index column_count) {
  MatrixType matrix(row_count, column_count);
  PreferHugePages(AsSpan(matrix));
  return matrix;
}

// Sets the rows [first, first + size) of `table` to compute_block(first, size), for all its rows.
void FillTable(Bf16Matrix& table, const ThreadPool& thread_pool,
               absl::FunctionRef<Matrix(size_t, size_t)> compute_block) {
  thread_pool.ParallelForRanges(table.rows(), kCacheBlockRows, [&](size_t first, size_t size) {
    StoreRows(compute_block(first, size), static_cast<Index>(first), table);
  });
}

// Runs subspace iteration on A = Du R Di, where Du and Di are the damping weights. `basis` is kept
// multiplied by Di, as each iteration needs it. `user_factors` is a buffer with a row for each
// user.
void RunSubspaceIteration(const DampedMatrix& users, const DampedMatrix& items, int iteration_count,
                          const ThreadPool& thread_pool, Progress& progress, Bf16Matrix& basis,
                          Bf16Matrix& user_factors) {
  auto item_sums = AllocateMatrix<Matrix>(items.row_count(), basis.cols());
  const auto get_sums = [&](size_t first, size_t size) {
    return item_sums.middleRows(first, size);
  };
  const auto copy_sums = [&](size_t first, size_t size) -> Matrix { return get_sums(first, size); };
  for (int iteration = 0; iteration < iteration_count; ++iteration) {
    FillTable(user_factors, thread_pool, [&](size_t first, size_t size) -> Matrix {
      return users.GetWeightDiagonal(first, size) * users.MultiplyRows(basis, first, size);
    });
    thread_pool.ParallelForRanges(
        items.row_count(), kCacheBlockRows, [&](size_t first, size_t size) {
          get_sums(first, size) = items.MultiplyRows(user_factors, first, size);
        });
    const EigenDecomposition gram(
        ComputeGramMatrix(items.row_count(), item_sums.cols(), copy_sums, thread_pool));
    const Matrix whitening = gram.ScaleVectors(-0.5).cast<float>();
    FillTable(basis, thread_pool, [&](size_t first, size_t size) -> Matrix {
      return items.GetWeightDiagonal(first, size) * Matrix(get_sums(first, size) * whitening);
    });
    progress.UpdateStage((iteration + 1.0) / (iteration_count + 1));
  }
}

// Returns the unit vector of each user's leading `width` factors, times the user's weight.
// `user_factors` is a buffer with a row for each user.
Bf16Matrix ComputeUserDirections(const DampedMatrix& users, const Bf16Matrix& basis, Index width,
                                 const ThreadPool& thread_pool, Bf16Matrix user_factors) {
  const auto compute_and_store_factors = [&](size_t first, size_t size) {
    Matrix block = users.MultiplyRows(basis, first, size);
    StoreRows(block, static_cast<Index>(first), user_factors);
    return block;
  };
  const EigenDecomposition gram(
      ComputeGramMatrix(users.row_count(), basis.cols(), compute_and_store_factors, thread_pool));
  // Skips the first singular vector, which only measures activity.
  const Matrix rotation = gram.ScaleVectors(-0.5).middleCols(1, width).cast<float>();
  auto directions = AllocateMatrix<Bf16Matrix>(users.row_count(), width);
  FillTable(directions, thread_pool, [&](size_t first, size_t size) -> Matrix {
    Matrix block = Matrix(user_factors.middleRows(first, size).cast<float>()) * rotation;
    for (auto row : block.rowwise()) row.normalize();
    return users.GetWeightDiagonal(first, size) * block;
  });
  return directions;
}

SparseMatrix TransposeSparseMatrix(const SparseMatrix& sparse, size_t column_count) {
  const Ragged<uint32_t>& columns = sparse.columns;
  // Groups get_value(row, entry index) of every entry by the entry's column.
  const auto group_by_column = [&](auto get_value) {
    return GroupByRow<decltype(get_value(0, 0))>(column_count, [&](const auto& emit) {
      for (uint32_t row = 0; row < columns.size(); ++row) {
        for (size_t i = columns.offsets[row]; i < columns.offsets[row + 1]; ++i)
          emit(columns.values[i], get_value(row, i));
      }
    });
  };
  SparseMatrix transposed{group_by_column([](uint32_t row, size_t) { return row; })};
  if (!sparse.values.empty())
    transposed.values =
        group_by_column([&](uint32_t, size_t i) { return sparse.values[i]; }).values;
  return transposed;
}

// Returns a matrix whose values are -1 or 1 with equal probability.
Bf16Matrix SampleSignMatrix(size_t row_count, Index column_count, RandomEngine random) {
  const std::array<Eigen::bfloat16, 2> signs = {Eigen::bfloat16(-1), Eigen::bfloat16(1)};
  auto matrix = AllocateMatrix<Bf16Matrix>(row_count, column_count);
  uint64_t bits = 0;
  for (Index i = 0; i < matrix.size(); ++i, bits >>= 1) {
    if (i % 64 == 0) bits = random();
    matrix(i) = signs[bits & 1];
  }
  return matrix;
}

// Returns a row for each user with a positive event that `is_included` accepts and whose item has a
// column in `item_columns`.
DampedMatrix BuildUserItemMatrix(const Dataset& dataset, std::span<const uint32_t> item_columns,
                                 EventFilter is_included) {
  DampedMatrix users;
  const bool is_weighted = std::ranges::any_of(dataset.histories.values, [](const Event& event) {
    return event.is_positive() && event.weight != 1;
  });
  std::vector<float> cross_domain_weights;
  for (uint32_t user_index = 0; user_index < dataset.histories.size(); ++user_index) {
    const Domain* first_domain = nullptr;
    bool is_cross_domain = false;
    for (const Event& event : dataset.histories[user_index]) {
      if (!event.is_positive()) continue;
      const uint32_t column = item_columns[event.item_index.value()];
      if (column == kInvalidIndex || !is_included(user_index, event.item_index)) continue;
      users.sparse.columns.values.push_back(column);
      if (is_weighted) users.sparse.values.push_back(event.weight);
      if (first_domain == nullptr) first_domain = &dataset.GetDomainOfItem(event.item_index);
      is_cross_domain = is_cross_domain || !first_domain->Contains(event.item_index);
    }
    if (first_domain == nullptr) continue;
    users.sparse.columns.EndRow();
    cross_domain_weights.push_back(is_cross_domain ? kParams.cross_domain_user_weight : 1);
  }
  users.ComputeRowWeights(kParams.user_damping_offset, kParams.user_damping_exponent);
  users.row_weights.array() *=
      Vector::Map(cross_domain_weights.data(), users.row_weights.size()).array();
  return users;
}

}  // namespace

Embedder::Embedder(const TrainContext& context, const std::vector<bool>& item_mask)
    : context_(context), item_columns_(item_mask.size(), kInvalidIndex) {
  for (const ItemIndex item_index : ItemIndex::Range(item_mask.size())) {
    if (!item_mask[item_index.value()]) continue;
    item_columns_[item_index.value()] = column_items_.size();
    column_items_.push_back(item_index);
  }
}

Embedding Embedder::EmbedEvents(EventFilter is_included, Progress& progress,
                                const Bf16Matrix& initial_basis) const {
  const ThreadPool& thread_pool = context_.thread_pool;
  const DampedMatrix users = BuildUserItemMatrix(context_.dataset, item_columns_, is_included);
  DampedMatrix items{TransposeSparseMatrix(users.sparse, column_items_.size())};
  items.ComputeRowWeights(kParams.item_damping_offset, kParams.item_damping_exponent);

  const Index width = context_.options.embedding_width;
  const bool is_refinement = initial_basis.size() > 0;
  Bf16Matrix basis =
      is_refinement
          ? initial_basis
          : SampleSignMatrix(items.row_count(), width + kParams.oversampling_width,
                             MakeRandomEngine(context_.options.seed, RandomStream::kEmbedding));
  auto user_factors = AllocateMatrix<Bf16Matrix>(users.row_count(), basis.cols());
  RunSubspaceIteration(users, items,
                       is_refinement ? kParams.refinement_iterations : kParams.iterations,
                       thread_pool, progress, basis, user_factors);
  const Bf16Matrix directions =
      ComputeUserDirections(users, basis, width, thread_pool, std::move(user_factors));

  auto embeddings = AllocateMatrix<Matrix>(item_columns_.size(), width);
  embeddings.setZero();
  thread_pool.ParallelForRanges(items.row_count(), kCacheBlockRows, [&](size_t first, size_t size) {
    const Matrix sums = items.MultiplyRows(directions, first, size);
    for (Index row = 0; row < sums.rows(); ++row) {
      const float count = items.sparse.SumRow(first + row);
      embeddings.row(column_items_[first + row].value()) =
          sums.row(row).normalized() * (count / (count + kParams.norm_shrinkage));
    }
  });
  return {std::move(embeddings), std::move(basis)};
}

Matrix Embedder::EmbedAllEvents(Progress& progress) const {
  return EmbedEvents([](uint32_t, ItemIndex) { return true; }, progress).item_embeddings;
}

void AlignEmbeddings(const Matrix& reference, Matrix& embeddings, const ThreadPool& thread_pool) {
  // The rotation is the polar factor of the cross product: C (C'C)^(-1/2).
  const MatrixD cross = ComputeCrossProduct(embeddings, reference, thread_pool);
  const EigenDecomposition gram(cross.transpose() * cross);
  embeddings = MultiplyTallMatrix(
      embeddings, cross * gram.ScaleVectors(-0.5) * gram.vectors.transpose(), thread_pool);
}

}  // namespace bridgerec
