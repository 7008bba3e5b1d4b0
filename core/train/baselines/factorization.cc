#include "core/train/baselines/factorization.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

#include <Eigen/Cholesky>

#include "core/base/ragged.h"
#include "core/dataset/event.h"
#include "core/dataset/item_index.h"
#include "core/math/random.h"

namespace bridgerec {
namespace {

using baselines::kFactorWidth;

constexpr size_t kRowsPerTask = 512;

// The parameters of one user or item: the factors, then a bias.
constexpr Index kBiasIndex = kFactorWidth;
constexpr Index kRowWidth = kFactorWidth + 1;
using FactorRow = Eigen::Vector<double, kRowWidth>;
using FactorTable = std::vector<FactorRow>;

// One entry of a row or column of the rating matrix.
struct RatingEntry {
  uint32_t other_index = 0;  // The item of a user's rating, or the user of an item's.
  float stars = 0;           // Minus the domain's mean, if there are biases.
};

// Accumulates and solves the normal equations of a ridge regression.
class RidgeRegression {
 public:
  void AddExample(const FactorRow& inputs, double output) {
    gram_ += inputs.lazyProduct(inputs.transpose());
    moments_ += output * inputs;
  }

  // Returns the coefficients under a penalty for each. It may be called once.
  FactorRow Solve(const FactorRow& l2_penalties) {
    gram_.diagonal() += l2_penalties;
    return gram_.llt().solve(moments_);
  }

 private:
  Eigen::Matrix<double, kRowWidth, kRowWidth> gram_ = decltype(gram_)::Zero();
  FactorRow moments_ = FactorRow::Zero();
};

// The steps of alternating least squares on the ratings of some domains.
class AlsSolver {
 public:
  AlsSolver(const Dataset& dataset, std::span<const Domain* const> domains,
            FactorizationOptions options)
      : users_(dataset.histories.size(), FactorRow::Zero()),
        items_(dataset.item_count(), FactorRow::Zero()),
        options_(options),
        domain_means_(Vector::Zero(dataset.item_count())) {
    std::vector<bool> rated_item_mask(dataset.item_count());
    for (const Domain* domain : domains) AddDomain(dataset, *domain, rated_item_mask);
    const auto for_each_rating = [&](const auto& visit) {
      for (uint32_t user = 0; user < users_.size(); ++user) {
        for (const Event& event : dataset.histories[user]) {
          const uint32_t item = event.item_index.value();
          if (event.is_rated() && rated_item_mask[item])
            visit(user, item, ToStars(event.rating) - domain_means_[item]);
        }
      }
    };
    ratings_by_user_ = GroupByRow<RatingEntry>(users_.size(), [&](const auto& emit) {
      for_each_rating(
          [&](uint32_t user, uint32_t item, float stars) { emit(user, RatingEntry{item, stars}); });
    });
    ratings_by_item_ = GroupByRow<RatingEntry>(items_.size(), [&](const auto& emit) {
      for_each_rating(
          [&](uint32_t user, uint32_t item, float stars) { emit(item, RatingEntry{user, stars}); });
    });
  }

  void InitializeItems(RandomEngine& random) {
    std::normal_distribution<double> normal(0, baselines::kFactorInitStddev);
    for (FactorRow& item : items_) {
      for (double& value : item.head<kFactorWidth>()) value = normal(random);
      if (!options_.use_biases) item[0] = baselines::kUnbiasedFirstFactorInit;
    }
  }

  void SetUsers(const Matrix& users) {
    for (Index user = 0; user < users.rows(); ++user) users_[user] = users.row(user).cast<double>();
  }

  void SolveUsers(const ThreadPool& thread_pool) {
    SolveRows(ratings_by_user_, items_, users_, thread_pool);
  }
  void SolveItems(const ThreadPool& thread_pool) {
    SolveRows(ratings_by_item_, users_, items_, thread_pool);
  }

  // Solves GMF's output layer, regularized toward the weights of MF, which are all 1.
  void SolveOutputWeights() {
    RidgeRegression regression;
    for (size_t user = 0; user < users_.size(); ++user) {
      for (const auto& [item, stars] : ratings_by_user_[user]) {
        FactorRow products = users_[user].cwiseProduct(items_[item]);
        products[kBiasIndex] = 0;
        regression.AddExample(
            products, stars - users_[user][kBiasIndex] - items_[item][kBiasIndex] - products.sum());
      }
    }
    output_weights_ =
        regression.Solve(FactorRow::Constant(baselines::kGmfOutputL2Penalty)).array() + 1;
  }

  Factors ExportFactors() const {
    const Index width = options_.use_biases ? kRowWidth : kFactorWidth;
    Factors factors{Matrix(users_.size(), width), Matrix(items_.size(), width), domain_means_};
    for (Index user = 0; user < factors.users.rows(); ++user)
      factors.users.row(user) = users_[user].head(width).cast<float>();
    for (Index item = 0; item < factors.items.rows(); ++item) {
      factors.items.row(item) = MakeRegressors(items_[item]).head(width).cast<float>();
      factors.item_offsets[item] += static_cast<float>(items_[item][kBiasIndex]);
    }
    return factors;
  }

 private:
  // Sets `rated_item_mask` for the rated items of `domain`, and domain_means_ for all its items.
  void AddDomain(const Dataset& dataset, const Domain& domain, std::vector<bool>& rated_item_mask) {
    // One pseudo-rating at the middle of the scale defines the mean of a domain without ratings.
    double star_sum = ToStars(0.5F);
    double rating_count = 1;
    for (const Event& event : dataset.histories.values) {
      if (!event.is_rated() || !domain.Contains(event.item_index)) continue;
      star_sum += ToStars(event.rating);
      rating_count += 1;
      rated_item_mask[event.item_index.value()] = true;
    }
    if (!options_.use_biases) return;
    for (const ItemIndex item_index : domain.index_map.item_indexes())
      domain_means_[item_index.value()] = static_cast<float>(star_sum / rating_count);
  }

  // Returns the vector that multiplies the other side's row in a prediction with `row`.
  FactorRow MakeRegressors(const FactorRow& row) const {
    FactorRow regressors = row.cwiseProduct(output_weights_);
    regressors[kBiasIndex] = options_.use_biases ? 1 : 0;
    return regressors;
  }

  void SolveRows(const Ragged<RatingEntry>& ratings, const FactorTable& fixed_rows,
                 FactorTable& solved_rows, const ThreadPool& thread_pool) const {
    FactorRow l2_penalties = FactorRow::Constant(options_.l2_penalty);
    l2_penalties[kBiasIndex] = baselines::kBiasL2Penalty;
    thread_pool.ParallelForRanges(solved_rows.size(), kRowsPerTask, [&](size_t first, size_t size) {
      for (size_t row = first; row < first + size; ++row) {
        RidgeRegression regression;
        for (const auto& [other_index, stars] : ratings[row]) {
          regression.AddExample(MakeRegressors(fixed_rows[other_index]),
                                stars - fixed_rows[other_index][kBiasIndex]);
        }
        solved_rows[row] =
            ratings[row].empty() ? FactorRow::Zero() : regression.Solve(l2_penalties);
      }
    });
  }

  FactorTable users_;
  FactorTable items_;
  FactorizationOptions options_;
  Vector domain_means_;  // By ItemIndex; 0 without biases.
  Ragged<RatingEntry> ratings_by_user_;
  Ragged<RatingEntry> ratings_by_item_;
  FactorRow output_weights_ = FactorRow::Ones();
};

}  // namespace

Factors FactorizeRatings(const Dataset& dataset, std::span<const Domain* const> domains,
                         FactorizationOptions options, const TrainOptions& train_options,
                         const ThreadPool& thread_pool) {
  AlsSolver solver(dataset, domains, options);
  RandomEngine random = MakeRandomEngine(train_options.seed, RandomStream::kEmbedding);
  solver.InitializeItems(random);
  for (int iteration = 0; iteration < baselines::kAlsIterationCount; ++iteration) {
    solver.SolveUsers(thread_pool);
    solver.SolveItems(thread_pool);
    if (train_options.use_gmf) solver.SolveOutputWeights();
  }
  return solver.ExportFactors();
}

void RefitItems(const Dataset& dataset, const Domain& domain, Factors& factors,
                const ThreadPool& thread_pool) {
  AlsSolver solver(dataset, std::array{&domain}, FactorizationOptions());
  solver.SetUsers(factors.users);
  solver.SolveItems(thread_pool);
  factors = solver.ExportFactors();
}

}  // namespace bridgerec
