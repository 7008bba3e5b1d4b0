#include "core/train/nipt/mapped_users.h"

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "core/features/user_features.h"
#include "core/model/forward_pass.h"
#include "core/train/nipt/hyperparameters.h"

namespace bridgerec {

MappedUsers MapUsers(const Network& network, const Folds& folds, const ThreadPool& thread_pool) {
  constexpr size_t kBatchSize = kNiptHyperparameters.bridge.inference_batch_size;
  std::vector<const UserFeatures*> users;
  for (const Fold& fold : folds) {
    for (const Example& example : fold.training_examples) users.push_back(&example.user_features);
  }
  Matrix outputs(users.size(), network.output_width());
  thread_pool.ParallelForRanges(users.size(), kBatchSize, [&](size_t first, size_t size) {
    outputs(Eigen::seqN(first, size), Eigen::all) =
        RunForwardPass(network, std::span(users).subspan(first, size)).mapped_user_embeddings;
  });
  const Vector mean = outputs.colwise().mean();
  outputs.rowwise() -= mean;
  return {mean, std::move(outputs)};
}

}  // namespace bridgerec
