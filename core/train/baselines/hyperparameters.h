#pragma once

#include <cstddef>

#include "core/math/matrix.h"
#include "core/train/common/train_options.h"

namespace bridgerec {

namespace v1 {
class TrainingRecord;
}  // namespace v1

// The hyperparameters of the baselines.
namespace baselines {

// Matrix factorization by alternating least squares.
inline constexpr Index kFactorWidth = 10;
inline constexpr int kAlsIterationCount = 10;
inline constexpr double kFactorInitStddev = 0.3;
inline constexpr float kFactorL2Penalty = 20;
inline constexpr float kBiasL2Penalty = 5;
inline constexpr float kGmfOutputL2Penalty = 3000;
// Without biases, the first factor must represent the mean rating, so each item's starts here.
inline constexpr double kUnbiasedFirstFactorInit = 2;

// The training of every mapping network with Adam.
inline constexpr int kMappingStepCount = 400;
inline constexpr size_t kMappingBatchSize = 128;
inline constexpr float kMappingLearningRate = 0.01F;
// A perceptron's initial weights have these standard deviations, times 1 / sqrt(input width).
inline constexpr float kHiddenInitGain = 1;
inline constexpr float kOutputInitGain = 0.1F;

// The one mapping for all users of EMCDR, DCDCSR and SSCDR.
inline constexpr Index kCommonMappingUnitCount = 2 * kFactorWidth;
inline constexpr float kCommonMappingL2Penalty = 1;

inline constexpr float kSscdrTripletWeight = 0.1F;
inline constexpr float kSscdrTripletMargin = 0.1F;

inline constexpr Index kPtupcdrMetaUnitCount = 50;
inline constexpr size_t kPtupcdrAttendedItemCount = 20;
inline constexpr float kPtupcdrL2Penalty = 1;

// The paper has no penalty, but least squares needs one for a user with fewer ratings than factors.
inline constexpr float kNiptPaperFactorL2Penalty = 0.1F;
inline constexpr Index kNiptPaperMetaUnitCount = 50;
inline constexpr float kNiptPaperGeneratorInitStddev = 0.01F;

inline constexpr double kBiasTransferL2Penalty = 1;

}  // namespace baselines

// Adds to `record` the hyperparameters and the values of `options` that the baseline
// options.model uses. Does nothing if that is not a baseline.
void RecordBaselineHyperparameters(const TrainOptions& options, v1::TrainingRecord& record);

}  // namespace bridgerec
