#include "core/retrieval/quantized_index.h"

#include <cmath>
#include <limits>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/dataset/item_index.h"
#include "core/math/matrix.h"
#include "core/math/random.h"
#include "tests/support/status_matchers.h"

namespace bridgerec {
namespace {

TEST(QuantizedIndexTest, ScoreIsPriorPlusInnerProduct) {
  RandomEngine random(1);
  const Matrix vectors = SampleGaussianMatrix(3, 21, 1, random);
  const Matrix query = SampleGaussianMatrix(1, 21, 1, random);
  const QuantizedIndex index = ValueOrThrow(QuantizedIndex::Build(vectors, Vector::Constant(3, 5)));
  EXPECT_NEAR(index.Score(AsSpan(query), DomainItemIndex(2)), 5 + query.row(0).dot(vectors.row(2)),
              1e-5);
}

TEST(QuantizedIndexTest, RejectsValuesThatCouldOverflow) {
  for (const float value : {std::nanf(""), std::numeric_limits<float>::infinity(), 1e13F}) {
    EXPECT_THAT(QuantizedIndex::Build(Matrix::Constant(2, 2, value), Vector::Zero(2)).status(),
                IsInvalidArgument("not finite"));
  }
}

TEST(QuantizedIndexTest, RejectsMismatchedSizes) {
  EXPECT_THAT(QuantizedIndex::Build(Matrix::Zero(2, 4), Vector::Zero(3)).status(),
              IsInvalidArgument("vectors.rows() (2) must equal priors.size() (3)"));
}

}  // namespace
}  // namespace bridgerec
