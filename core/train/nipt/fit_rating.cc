#include "core/train/nipt/fit_rating.h"

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <Eigen/Cholesky>

#include "core/dataset/event.h"
#include "core/features/user_rating_features.h"
#include "core/math/linear_algebra.h"
#include "core/math/matrix.h"
#include "core/train/nipt/hyperparameters.h"
#include "core/train/nipt/item_features.h"

namespace bridgerec {
namespace {

constexpr const auto& kParams = kNiptHyperparameters.rating_head;
// The item's rating features, then the affinity.
constexpr Index kItemTermCount = RatingBiases::kItemFeatureCount + 1;
// The size of RatingHead::weights.
constexpr Index kProductCount = kUserRatingFeatureCount * kItemTermCount;

// The normal equations of one user's ratings, over the item terms alone.
struct UserEquations {
  using Terms = Eigen::Vector<double, kItemTermCount>;

  Eigen::Matrix<double, kItemTermCount, kItemTermCount> gram = decltype(gram)::Zero();
  Terms moments = Terms::Zero();
};

UserEquations BuildUserEquations(const OverlapUsers& overlap, const ItemFeatures& item_features,
                                 size_t overlap_index, const Vector& mapped_user,
                                 const RatingBiases& biases) {
  const uint32_t user_index = overlap.users[overlap_index].user_index;
  UserEquations equations;
  for (const DomainEvent& event : overlap.target_histories[overlap_index]) {
    if (!event.is_rated()) continue;
    UserEquations::Terms terms;
    terms << biases.ComputeLeaveOneOutFeatures(user_index, event.item_index, event.rating)
                 .transpose()
                 .cast<double>(),
        mapped_user.dot(item_features.ComputeLeaveOneOutFeatures(overlap_index, event));
    equations.gram += terms.lazyProduct(terms.transpose());
    equations.moments += terms * event.rating;
  }
  // One user's errors share an offset that no feature explains, so their ratings are not
  // independent observations. This is least squares with a random effect for each user.
  const UserEquations::Terms term_sums = equations.gram.col(0);
  const double scale = 1 / (term_sums[0] + kParams.random_effect_shrinkage);
  equations.gram -= scale * term_sums.lazyProduct(term_sums.transpose());
  equations.moments -= scale * equations.moments[0] * term_sums;
  return equations;
}

// The normal equations of the whole regression; only the lower triangle of `gram` is set. Each
// unknown multiplies a user factor with an item term: each user rating feature with each term, then
// each of the network's inputs with the constant.
struct NormalEquations {
  explicit NormalEquations(Index input_count)
      : gram(MatrixD::Zero(kProductCount + input_count, kProductCount + input_count)),
        moments(Eigen::VectorXd::Zero(kProductCount + input_count)) {}

  void AddUser(const UserRatingFeatures& rating_features, const Vector& inputs,
               const UserEquations& user) {
    Eigen::VectorXd factors(moments.size());
    for (Index i = 0; i < factors.size(); ++i)
      factors[i] =
          i < kProductCount ? rating_features[i / kItemTermCount] : inputs[i - kProductCount];
    const auto get_term = [](Index i) { return i < kProductCount ? i % kItemTermCount : 0; };
    for (Index i = 0; i < factors.size(); ++i) {
      moments[i] += factors[i] * user.moments[get_term(i)];
      for (Index j = i; j < factors.size(); ++j)
        gram(j, i) += factors[i] * factors[j] * user.gram(get_term(j), get_term(i));
    }
  }

  MatrixD gram;
  Eigen::VectorXd moments;
};

// Returns the equations of the L2 penalty alone, whose solution predicts the expected rating.
NormalEquations BuildPenaltyEquations(Index input_count, size_t example_count, float mean_rating) {
  const double regularization_scale =
      1 + kParams.regularization_user_count / static_cast<double>(example_count);
  const double l2_penalty = regularization_scale * kParams.l2_penalty;
  NormalEquations equations(input_count);
  equations.gram.diagonal()
      .setConstant(regularization_scale * kParams.user_bias_l2_penalty)
      .head(kProductCount)
      .setConstant(l2_penalty);
  equations.moments[0] = l2_penalty * mean_rating;
  equations.moments[RatingBiases::kItemBiasFeatureIndex] = l2_penalty / kRatingGain;
  return equations;
}

}  // namespace

RatingHead FitRatingHead(const OverlapUsers& overlap, const Folds& folds, const Network& network,
                         const MappedUsers& mapped_users, const RatingBiases& biases,
                         const ThreadPool& thread_pool) {
  constexpr size_t kBatchSize = kParams.batch_size;
  std::vector<std::pair<const Fold*, const Example*>> examples;
  for (const Fold& fold : folds) {
    for (const Example& example : fold.training_examples) examples.emplace_back(&fold, &example);
  }
  const Index input_count = network.center.size();
  std::vector<NormalEquations> partial_sums((examples.size() + kBatchSize - 1) / kBatchSize,
                                            NormalEquations(input_count));
  thread_pool.ParallelForRanges(examples.size(), kBatchSize, [&](size_t first, size_t size) {
    for (size_t row = first; row < first + size; ++row) {
      const auto [fold, example] = examples[row];
      partial_sums[first / kBatchSize].AddUser(
          ComputeUserRatingFeatures(*fold->item_statistics,
                                    overlap.source_histories[example->overlap_index]),
          network.StandardizeFeatures(example->user_features.features),
          BuildUserEquations(overlap, *fold->item_features, example->overlap_index,
                             mapped_users.centered.row(static_cast<Index>(row)), biases));
    }
  });

  NormalEquations total = BuildPenaltyEquations(input_count, examples.size(), biases.mean());
  for (const NormalEquations& partial_sum : partial_sums) {
    total.gram += partial_sum.gram;
    total.moments += partial_sum.moments;
  }
  const Vector weights = total.gram.llt().solve(total.moments).cast<float>();
  return {.weights = Matrix::Map(weights.data(), kUserRatingFeatureCount, kItemTermCount),
          .user_bias_weights = weights.tail(input_count)};
}

}  // namespace bridgerec
