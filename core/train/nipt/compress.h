#pragma once

#include "core/base/thread_pool.h"
#include "core/math/matrix.h"
#include "core/model/network.h"
#include "core/train/nipt/mapped_users.h"

namespace bridgerec {

// An approximation of the scores as  priors[item] + output of `network` . item_vectors[item].
struct CompressedModel {
  Network network;
  Matrix item_vectors;
  Vector priors;  // The scores of the mean user.
};

// Projects the output of `network` and the rows of `item_vectors` to at most `width` dimensions, to
// which the cost of a search is proportional. Keeps the directions in which scores vary most over
// `users`, which are outputs of `network`, and over the items weighted by `item_importance`.
CompressedModel CompressModel(Network network, const MappedUsers& users, const Matrix& item_vectors,
                              const Vector& item_importance, Index width,
                              const ThreadPool& thread_pool);

}  // namespace bridgerec
