#pragma once

#include "core/base/thread_pool.h"
#include "core/math/matrix.h"
#include "core/model/network.h"
#include "core/train/nipt/fold.h"

namespace bridgerec {

// The outputs of a network for a set of users.
struct MappedUsers {
  Vector mean;
  Matrix centered;  // Each user's output minus `mean`.
};

// Returns the output of `network` for each training example of `folds`, in order of fold and then
// of example.
MappedUsers MapUsers(const Network& network, const Folds& folds, const ThreadPool& thread_pool);

}  // namespace bridgerec
