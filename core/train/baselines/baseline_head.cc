#include "core/train/baselines/baseline_head.h"

#include <cstdint>
#include <format>
#include <optional>
#include <utility>

#include <absl/status/status.h>

#include "core/base/status.h"
#include "core/dataset/domain.h"
#include "core/dataset/event.h"
#include "core/dataset/item_index.h"
#include "core/features/user_rating_features.h"
#include "core/math/matrix.h"
#include "core/model/rating_head.h"
#include "core/retrieval/quantized_index.h"

namespace bridgerec {
namespace {

// A baseline's RatingHead has two item features: the item's rating from the average user, and an
// indicator of the average item, which stands for an unknown one. A user's coefficients are 1 for
// the first, their affinity to the average item for the second, and a scale for their affinity.
constexpr Index kItemFeatureCount = 2;
constexpr Index kUserCoefficientCount = kItemFeatureCount + 1;

// Returns BaselineParameters::user_factors, with each query centered on `mean_user`.
Matrix BuildUserFactors(const Matrix& users, const Vector& mean_user, const Matrix& item_vectors) {
  const Vector average_item = item_vectors.colwise().mean();
  const float unit_per_star = FromStars(2);
  Matrix user_factors(users.rows(), item_vectors.cols() + kUserCoefficientCount);
  for (Index user = 0; user < users.rows(); ++user) {
    const Vector query = users.row(user) - mean_user;
    user_factors.row(user) << query, 1, unit_per_star * query.dot(average_item), unit_per_star;
  }
  return user_factors;
}

// Returns the rating head, whose weights give a user who is not stored `expected_stars`.
RatingHead BuildRatingHead(const Vector& expected_stars) {
  const Index item_count = expected_stars.size();
  RatingHead rating_head{.weights = Matrix::Zero(kUserRatingFeatureCount, kUserCoefficientCount),
                         .item_rating_features = Matrix::Zero(item_count + 1, kItemFeatureCount)};
  rating_head.weights(0, 0) = 1;
  rating_head.item_rating_features.col(0) << expected_stars.unaryExpr(&FromStars).transpose(),
      FromStars(expected_stars.mean());
  rating_head.item_rating_features(item_count, 1) = 1;
  return rating_head;
}

// Returns the sum of the event weights of each item of `target`, by DomainItemIndex.
Vector SumSales(const Dataset& dataset, const Domain& target) {
  Vector sales = Vector::Zero(static_cast<Index>(target.size()));
  for (const Event& event : dataset.histories.values) {
    if (const std::optional<DomainItemIndex> index = target.ToDomainItemIndex(event.item_index))
      sales[index->value()] += event.weight;
  }
  return sales;
}

}  // namespace

absl::StatusOr<Head> BuildBaselineHead(const BaselineTask& task, const Factors& factors) {
  const Domain& target = task.target;
  const auto item_count = static_cast<Index>(target.size());
  Vector mean_user = Vector::Zero(factors.users.cols());
  for (const uint32_t user_index : task.shared_users)
    mean_user += factors.users.row(user_index) / task.shared_users.size();
  Matrix item_vectors(item_count, factors.items.cols());
  Vector expected_stars(item_count);
  for (const DomainItemIndex index : target.indexes()) {
    const ItemIndex item_index = target.ToItemIndex(index);
    const auto item = factors.items.row(item_index.value());
    item_vectors.row(index.value()) = item;
    expected_stars[index.value()] = factors.item_offsets[item_index.value()] + mean_user.dot(item);
  }
  Matrix user_factors = BuildUserFactors(factors.users, mean_user, item_vectors);
  if (!(user_factors.array().abs() <= QuantizedIndex::kMaxMagnitude).all()) {
    return absl::InternalError(std::format("a user vector of {} is not finite or exceeds {:g}",
                                           task.options.model, QuantizedIndex::kMaxMagnitude));
  }

  Head head{.domain_index = task.dataset.GetDomainIndex(target),
            .parameters = BaselineParameters{std::move(user_factors)}};
  for (const Domain* source : task.source_domains)
    head.source_domain_indexes.push_back(task.dataset.GetDomainIndex(*source));
  head.input_item_mask =
      BuildInputItemMask(task.dataset, head.domain_index, head.source_domain_indexes);
  if (target.scale) head.rating_head = BuildRatingHead(expected_stars);
  const Vector sales = SumSales(task.dataset, target);
  ASSIGN_OR_RETURN(head.best_seller_index,
                   QuantizedIndex::Build(Matrix(item_count, 0), sales.array().log1p()));
  ASSIGN_OR_RETURN(head.ranking_index,
                   QuantizedIndex::Build(std::move(item_vectors), std::move(expected_stars)));
  return head;
}

}  // namespace bridgerec
