#include "core/train/baselines/hyperparameters.h"

#include "core/features/user_features.h"
#include "core/features/user_rating_features.h"
#include "core/train/common/hyperparameter_record.h"
#include "core/train/common/model_names.h"
#include "core/train/nipt/hyperparameters.h"

namespace bridgerec {
namespace baselines {
namespace {

// The baselines without factorization reuse stages of nipt, and record them under the same names.
constexpr const auto& kRatingBiases = kNiptHyperparameters.rating_biases;

void RecordItemMean(v1::TrainingRecord& record) {
  RecordHyperparameter("rating_biases.baseline_shrinkage", kRatingBiases.baseline_shrinkage,
                       record);
}

void RecordBiasTransfer(v1::TrainingRecord& record) {
  RecordHyperparameter("bias_transfer.l2_penalty", kBiasTransferL2Penalty, record);
  RecordHyperparameter("rating_biases.iterations", kRatingBiases.iterations, record);
  RecordHyperparameter("rating_biases.user_shrinkage", kRatingBiases.user_shrinkage, record);
  RecordHyperparameter("rating_biases.item_shrinkage", kRatingBiases.item_shrinkage, record);
  RecordHyperparameter("user_features.max_event_count", kMaxFeatureEvents, record);
  RecordHyperparameter("user_features.rating_gain", kRatingGain, record);
  RecordHyperparameter("user_features.medium_bias_shrinkage", kMediumBiasShrinkage, record);
}

void RecordFactorization(ModelKind kind, const TrainOptions& options, v1::TrainingRecord& record) {
  RecordHyperparameter("use_gmf", options.use_gmf, record);
  RecordHyperparameter("factorization.width", kFactorWidth, record);
  RecordHyperparameter("factorization.iteration_count", kAlsIterationCount, record);
  RecordHyperparameter("factorization.init_stddev", kFactorInitStddev, record);
  if (kind == ModelKind::kNiptPaper) {
    RecordHyperparameter("factorization.l2_penalty", kNiptPaperFactorL2Penalty, record);
    RecordHyperparameter("factorization.first_factor_init", kUnbiasedFirstFactorInit, record);
  } else {
    RecordHyperparameter("factorization.l2_penalty", kFactorL2Penalty, record);
    RecordHyperparameter("factorization.bias_l2_penalty", kBiasL2Penalty, record);
  }
  if (options.use_gmf)
    RecordHyperparameter("factorization.gmf_output_l2_penalty", kGmfOutputL2Penalty, record);
}

void RecordMappingTraining(v1::TrainingRecord& record) {
  RecordHyperparameter("mapping.step_count", kMappingStepCount, record);
  RecordHyperparameter("mapping.batch_size", kMappingBatchSize, record);
  RecordHyperparameter("mapping.learning_rate", kMappingLearningRate, record);
  RecordHyperparameter("mapping.hidden_init_gain", kHiddenInitGain, record);
}

void RecordCommonMapping(v1::TrainingRecord& record) {
  RecordMappingTraining(record);
  RecordHyperparameter("mapping.output_init_gain", kOutputInitGain, record);
  RecordHyperparameter("mapping.unit_count", kCommonMappingUnitCount, record);
  RecordHyperparameter("mapping.l2_penalty", kCommonMappingL2Penalty, record);
}

void RecordPtupcdr(v1::TrainingRecord& record) {
  RecordMappingTraining(record);
  RecordHyperparameter("mapping.output_init_gain", kOutputInitGain, record);
  RecordHyperparameter("mapping.l2_penalty", kPtupcdrL2Penalty, record);
  RecordHyperparameter("ptupcdr.meta_unit_count", kPtupcdrMetaUnitCount, record);
  RecordHyperparameter("ptupcdr.attended_item_count", kPtupcdrAttendedItemCount, record);
}

void RecordNiptPaper(const TrainOptions& options, v1::TrainingRecord& record) {
  RecordMappingTraining(record);
  RecordHyperparameter("attended_item_count", options.attended_item_count, record);
  RecordHyperparameter("use_supplementing", options.use_supplementing, record);
  RecordHyperparameter("use_attention", options.use_attention, record);
  RecordHyperparameter("nipt_paper.meta_unit_count", kNiptPaperMetaUnitCount, record);
  RecordHyperparameter("nipt_paper.generator_init_stddev", kNiptPaperGeneratorInitStddev, record);
}

}  // namespace
}  // namespace baselines

void RecordBaselineHyperparameters(const TrainOptions& options, v1::TrainingRecord& record) {
  const ModelSpec* spec = FindModelSpec(options.model);
  if (spec == nullptr) return;
  if (spec->uses_matrix_factorization) baselines::RecordFactorization(spec->kind, options, record);
  switch (spec->kind) {
    case ModelKind::kNiptPaper:
      baselines::RecordNiptPaper(options, record);
      break;
    case ModelKind::kBiasTransfer:
      baselines::RecordBiasTransfer(record);
      break;
    case ModelKind::kBestSellers:
    case ModelKind::kItemMean:
      baselines::RecordItemMean(record);
      break;
    case ModelKind::kSscdr:
      RecordHyperparameter("sscdr.triplet_weight", baselines::kSscdrTripletWeight, record);
      RecordHyperparameter("sscdr.triplet_margin", baselines::kSscdrTripletMargin, record);
      [[fallthrough]];
    case ModelKind::kEmcdr:
    case ModelKind::kDcdcsr:
      baselines::RecordCommonMapping(record);
      break;
    case ModelKind::kPtupcdr:
      baselines::RecordPtupcdr(record);
      break;
    case ModelKind::kNipt:
    case ModelKind::kTargetOnly:
    case ModelKind::kCmf:
      break;
  }
}

}  // namespace bridgerec
