#pragma once

#include <cstdint>
#include <random>

#include "core/math/matrix.h"

namespace bridgerec {

using RandomEngine = std::mt19937_64;

// The independent uses of one seed. The values enter the seed sequence, so changing one changes
// every trained model.
enum class RandomStream : uint8_t { kEmbedding, kWeights, kBatches, kCooccurrence, kWarmStart };

// Returns an engine whose sequence is independent for each `seed`, `stream` and `substream`.
inline RandomEngine MakeRandomEngine(uint64_t seed, RandomStream stream, uint64_t substream = 0) {
  std::seed_seq sequence{seed, seed >> 32, static_cast<uint64_t>(stream), substream};
  return RandomEngine(sequence);
}

// Returns a matrix of normal samples with mean 0 and `standard_deviation`, drawn from `random` in
// row-major order.
inline Matrix SampleGaussianMatrix(Index row_count, Index column_count, float standard_deviation,
                                   RandomEngine& random) {
  std::normal_distribution<float> normal(0, standard_deviation);
  Matrix matrix(row_count, column_count);
  for (float& value : AsSpan(matrix)) value = normal(random);
  return matrix;
}

}  // namespace bridgerec
