#include "core/train/nipt/record_hyperparameters.h"

#include <cstddef>
#include <format>
#include <ranges>
#include <string_view>

#include "core/features/user_features.h"
#include "core/features/user_rating_features.h"
#include "core/metrics/overlap_users.h"
#include "core/model/cooccurrence_model.h"
#include "core/model/item_rules.h"
#include "core/model/supplementing.h"
#include "core/model/warm_start.h"
#include "core/retrieval/neighbor_index.h"
#include "core/train/common/hyperparameter_record.h"
#include "core/train/nipt/hyperparameters.h"

namespace bridgerec {
namespace {

// Returns true if Group::ForEachField makes as many calls as Group has fields.
template <typename Group>
consteval bool VisitsEveryField() {
  size_t visit_count = 0;
  Group().ForEachField([&](std::string_view, const auto&) { ++visit_count; });
  return visit_count == __builtin_structured_binding_size(Group);
}

template <typename Group>
void RecordGroup(std::string_view group_name, const Group& group, v1::TrainingRecord& record) {
  static_assert(VisitsEveryField<Group>(), "add the new hyperparameter to its ForEachField");
  group.ForEachField([&]<typename Value>(std::string_view name, const Value& value) {
    if constexpr (std::ranges::range<Value>) {
      for (size_t index = 0; index < value.size(); ++index)
        RecordHyperparameter(std::format("{}.{}.{}", group_name, name, index), value[index],
                             record);
    } else {
      RecordHyperparameter(std::format("{}.{}", group_name, name), value, record);
    }
  });
}

void RecordOptions(const TrainOptions& options, v1::TrainingRecord& record) {
  RecordHyperparameter("attended_item_count", options.attended_item_count, record);
  RecordHyperparameter("use_supplementing", options.use_supplementing, record);
  RecordHyperparameter("use_attention", options.use_attention, record);
  RecordHyperparameter("use_cooccurrence", options.use_cooccurrence, record);
  RecordHyperparameter("mine_rules", options.mine_rules, record);
  RecordHyperparameter("run_validation", options.run_validation, record);
  RecordHyperparameter("recency", options.recency, record);
  RecordHyperparameter("embedding_width", options.embedding_width, record);
  RecordHyperparameter("served_width", options.served_width, record);
  RecordHyperparameter("step_count", options.step_count, record);
  RecordHyperparameter("learning_rate", options.learning_rate, record);
}

// Records the constants of other libraries, which serving or evaluation uses too.
void RecordModelConstants(v1::TrainingRecord& record) {
  RecordHyperparameter("cooccurrence.log_length_center", kLogLengthCenter, record);
  RecordHyperparameter("cooccurrence.log_length_scale", kLogLengthScale, record);
  RecordHyperparameter("cooccurrence.max_event_count", kMaxCooccurrenceEvents, record);
  RecordHyperparameter("cooccurrence.strength_scale", kCooccurrenceStrengthScale, record);
  RecordHyperparameter("cross_fitting.fold_count", kFoldCount, record);
  RecordHyperparameter("neighbors.hnsw_ef_construction", kHnswEfConstruction, record);
  RecordHyperparameter("neighbors.hnsw_ef_search", kHnswEfSearch, record);
  RecordHyperparameter("neighbors.hnsw_link_count", kHnswLinkCount, record);
  RecordHyperparameter("neighbors.max_items_per_neighbor", kMaxItemsPerNeighbor, record);
  RecordHyperparameter("neighbors.neighbor_count", kNeighborCount, record);
  RecordHyperparameter("rules.min_support", kMinRuleSupport, record);
  RecordHyperparameter("user_features.log_count_offset", kLogCountOffset, record);
  RecordHyperparameter("user_features.log_feature_gain", kLogFeatureGain, record);
  RecordHyperparameter("user_features.log_sales_center", kLogSalesCenter, record);
  RecordHyperparameter("user_features.log_sales_shrinkage", kLogSalesShrinkage, record);
  RecordHyperparameter("user_features.max_event_count", kMaxFeatureEvents, record);
  RecordHyperparameter("user_features.max_low_rating", kMaxLowRating, record);
  RecordHyperparameter("user_features.mean_rating_shrinkage", kMeanRatingShrinkage, record);
  RecordHyperparameter("user_features.medium_bias_shrinkage", kMediumBiasShrinkage, record);
  RecordHyperparameter("user_features.rating_center", kRatingCenter, record);
  RecordHyperparameter("user_features.rating_fraction_shrinkage", kRatingFractionShrinkage, record);
  RecordHyperparameter("user_features.rating_gain", kRatingGain, record);
  RecordHyperparameter("user_features.rating_spread_shrinkage", kRatingSpreadShrinkage, record);
  RecordHyperparameter("user_features.slope_penalty", kSlopePenalty, record);
  RecordHyperparameter("user_features.strong_bias_shrinkage", kStrongBiasShrinkage, record);
  RecordHyperparameter("user_features.weak_bias_shrinkage", kWeakBiasShrinkage, record);
  RecordHyperparameter("validation.bucket_count", kUserBucketCount, record);
  RecordHyperparameter("validation.holdout_bucket_count", kValidationBucketCount, record);
  RecordHyperparameter("validation.max_user_count", kMaxValidationUserCount, record);
  RecordHyperparameter("warm_start.confident_affinity_scale", kConfidentAffinityScale, record);
  RecordHyperparameter("warm_start.history_affinity_scale", kHistoryAffinityScale, record);
  RecordHyperparameter("warm_start.shrinkage", kWarmStartShrinkage, record);
}

}  // namespace

void RecordNiptHyperparameters(const TrainOptions& options, v1::TrainingRecord& record) {
  static_assert(VisitsEveryField<NiptHyperparameters>(), "add the new group to ForEachField");
  kNiptHyperparameters.ForEachField(
      [&](std::string_view name, const auto& group) { RecordGroup(name, group, record); });
  RecordOptions(options, record);
  RecordModelConstants(record);
}

}  // namespace bridgerec
