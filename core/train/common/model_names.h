#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace bridgerec {

// The names that code refers to. kModelSpecs lists all of them.
inline constexpr const char* kDefaultModel = "nipt";
inline constexpr const char* kPaperModel = "nipt-paper";
inline constexpr const char* kBestSellersModel = "best-sellers";

// The algorithm that trains a model. All but kNipt are baselines.
enum class ModelKind : uint8_t {
  kNipt,
  kNiptPaper,
  kBestSellers,
  kItemMean,
  kBiasTransfer,
  kTargetOnly,
  kCmf,
  kEmcdr,
  kDcdcsr,
  kSscdr,
  kPtupcdr,
};

// The ratings without which a model cannot be trained.
enum class RatingRequirement : uint8_t {
  kNone,
  kTargetRatings,  // Any rating in the target.
  kSharedRatings,  // A user with ratings in both the target and a source.
};

// One value of TrainOptions::model.
struct ModelSpec {
  std::string_view name;
  ModelKind kind;
  RatingRequirement rating_requirement;
  bool uses_matrix_factorization;
};

// Every model, the default first.
inline constexpr auto kModelSpecs = std::to_array<ModelSpec>({
    {kDefaultModel, ModelKind::kNipt, RatingRequirement::kNone, false},
    {kPaperModel, ModelKind::kNiptPaper, RatingRequirement::kSharedRatings, true},
    {kBestSellersModel, ModelKind::kBestSellers, RatingRequirement::kNone, false},
    {"item-mean", ModelKind::kItemMean, RatingRequirement::kTargetRatings, false},
    {"bias-transfer", ModelKind::kBiasTransfer, RatingRequirement::kTargetRatings, false},
    {"tgt", ModelKind::kTargetOnly, RatingRequirement::kTargetRatings, true},
    {"cmf", ModelKind::kCmf, RatingRequirement::kSharedRatings, true},
    {"emcdr", ModelKind::kEmcdr, RatingRequirement::kSharedRatings, true},
    {"dcdcsr", ModelKind::kDcdcsr, RatingRequirement::kSharedRatings, true},
    {"sscdr", ModelKind::kSscdr, RatingRequirement::kSharedRatings, true},
    {"ptupcdr", ModelKind::kPtupcdr, RatingRequirement::kSharedRatings, true},
});

// Returns the element of kModelSpecs called `model_name`, or null if there is none.
const ModelSpec* FindModelSpec(std::string_view model_name);

// Returns the name of each element of kModelSpecs, in order.
std::vector<std::string> ListModelNames();

// Returns the ratings that `model_name` needs, or kNone if there is no such model.
RatingRequirement GetRatingRequirement(std::string_view model_name);

// Returns true if `model_name` is a model that factorizes ratings, so TrainOptions::use_gmf
// applies.
bool UsesMatrixFactorization(std::string_view model_name);

}  // namespace bridgerec
