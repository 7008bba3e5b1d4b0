#pragma once

#include <cstddef>

namespace bridgerec {

// Computes scores = priors + vectors * query with Eigen's own kernel, compiled with -march=native.
// `vectors` is item_count x width and row-major. Thread-safe.
void ComputeNativeScores(const float* vectors, const float* priors, const float* query,
                         size_t item_count, size_t width, float* scores);

}  // namespace bridgerec
