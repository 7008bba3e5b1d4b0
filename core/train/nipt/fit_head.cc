#include "core/train/nipt/fit_head.h"

#include <optional>
#include <utility>

#include <absl/status/status.h>

#include "core/base/status.h"
#include "core/base/thread_pool.h"
#include "core/model/network.h"
#include "core/train/nipt/fit_bridge.h"
#include "core/train/nipt/fit_cooccurrence.h"
#include "core/train/nipt/fit_rating.h"
#include "core/train/nipt/fit_warm_start.h"
#include "core/train/nipt/hyperparameters.h"
#include "core/train/nipt/mapped_users.h"
#include "core/train/nipt/rating_biases.h"
#include "core/train/nipt/validate.h"

namespace bridgerec {

absl::StatusOr<FittedHead> FitHead(const TrainContext& context, const OverlapUsers& overlap,
                                   const Folds& folds, Progress& progress) {
  const ThreadPool& thread_pool = context.thread_pool;
  const Fold& validation_fold = folds[kValidationFold];
  absl::StatusOr<Network> network;
  std::optional<RatingBiases> biases;
  thread_pool.ParallelInvoke({[&] { network = FitBridge(context, folds, progress); },
                              [&] {
                                biases = FitTargetBiases(
                                    context.dataset, *overlap.target, overlap.holdout_mask,
                                    validation_fold.item_statistics->embeddings);
                              }});
  FittedHead head;
  ASSIGN_OR_RETURN(head.network, std::move(network));
  head.mapped_users = MapUsers(head.network, folds, thread_pool);

  // These two run concurrently, and neither reads a field of `head` that the other writes.
  const auto fit_cold_start = [&]() -> absl::Status {
    if (context.options.use_cooccurrence)
      head.cooccurrence_weights =
          FitCooccurrenceWeights(context, overlap, folds, head.mapped_users);
    if (biases) {
      head.rating_head =
          FitRatingHead(overlap, folds, head.network, head.mapped_users, *biases, thread_pool);
    }
    if (!context.options.run_validation) return absl::OkStatus();
    ASSIGN_OR_RETURN(head.validation,
                     ValidateHead(context, overlap, validation_fold, head, biases));
    return absl::OkStatus();
  };
  const auto fit_warm_start = [&] {
    head.warm_start =
        FitWarmStart(context, overlap, folds[kNiptHyperparameters.warm_start.fold_index],
                     head.network, head.mapped_users.mean);
  };
  absl::Status status;
  thread_pool.ParallelInvoke({[&] { status = fit_cold_start(); }, fit_warm_start});
  RETURN_IF_ERROR(status);
  return head;
}

}  // namespace bridgerec
