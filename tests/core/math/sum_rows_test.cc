#include "core/math/sum_rows.h"

#include <cstdint>
#include <vector>

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include "core/math/random.h"

namespace bridgerec {
namespace {

class SumRowsTest : public ::testing::Test {
 protected:
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

TEST_F(SumRowsTest, MatchesDenseProductOnEveryInstructionSet) {
  constexpr Index kRowCount = 12;
  constexpr Index kTableRowCount = 30;
  RandomEngine random = MakeRandomEngine(1, RandomStream::kEmbedding);
  const Matrix values = SampleGaussianMatrix(kTableRowCount, 3 * kBf16Lanes, 1, random);
  const Matrix row_scales = SampleGaussianMatrix(kRowCount, 1, 1, random);

  // Row r has r nonzeros, which covers an empty row and every remainder of the unrolled loop.
  SparseMatrix sparse;
  Matrix dense = Matrix::Zero(kRowCount, kTableRowCount);
  for (Index row = 0; row < kRowCount; ++row) {
    for (Index entry = 0; entry < row; ++entry) {
      sparse.columns.values.push_back(random() % kTableRowCount);
      sparse.values.push_back(static_cast<float>(1 + entry));
      dense(row, sparse.columns.values.back()) += row_scales(row) * sparse.values.back();
    }
    sparse.columns.EndRow();
  }

  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    Bf16Matrix table(values.rows(), values.cols());
    StoreRows(values, 0, table);
    const Matrix stored = table.cast<float>();
    EXPECT_TRUE(stored.isApprox(values, 1e-2F));
    EXPECT_TRUE(SumRows(sparse, 0, AsSpan(row_scales), table).isApprox(dense * stored, 1e-5F));
  }
}

}  // namespace
}  // namespace bridgerec
