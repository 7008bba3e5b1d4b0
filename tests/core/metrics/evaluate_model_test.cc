#include "core/metrics/evaluate_model.h"

#include <cmath>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/model/head.h"
#include "core/model/model.h"
#include "core/model/scorer.h"
#include "tests/support/models/models.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

TEST(EvaluateUserTest, FailsIfPredictionIsNotFinite) {
  Model model = TrainSmallModel().model;
  Head& head = model.heads[0];
  const std::vector<DomainEvent> ground_truth = {{.item_index = DomainItemIndex(0), .rating = 1}};
  const auto evaluate_user = [&] {
    return EvaluateUser(*CreateScorer(model, head, 0), model.dataset.domains[head.domain_index],
                        ground_truth)
        .status();
  };
  ThrowIfError(evaluate_user());
  head.rating_head.weights(0, 0) = NAN;
  EXPECT_THAT(evaluate_user(), FailsWith(absl::StatusCode::kInternal, "not finite"));
}

}  // namespace
}  // namespace bridgerec
