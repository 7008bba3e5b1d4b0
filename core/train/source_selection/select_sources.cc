#include "core/train/source_selection/select_sources.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <format>
#include <functional>
#include <span>
#include <string_view>
#include <utility>

#include <Eigen/Core>

#include "core/association/rules.h"
#include "core/base/status.h"
#include "core/metrics/overlap_users.h"
#include "core/train/common/hyperparameter_record.h"
#include "core/train/source_selection/hyperparameters.h"
#include "core/train/source_selection/transfer_probe.h"

namespace bridgerec {
namespace {

using source_selection::kMinSharedUserCount;
using source_selection::kMinZScore;

// Returns the mean of `gains` in standard errors, or 0 if they have no variance.
double ComputeZScore(const Eigen::ArrayXd& gains) {
  const auto user_count = static_cast<double>(gains.size());
  if (user_count < 2) return 0;
  const double standard_error =
      std::sqrt((gains - gains.mean()).square().sum() / (user_count - 1) / user_count);
  return standard_error > 0 ? gains.mean() / standard_error : 0;
}

uint32_t GetCandidateDomainIndex(const Dataset& dataset, const v1::SourceCandidate& candidate) {
  return dataset.GetDomainIndex(*dataset.FindDomain(candidate.domain()));
}

// Returns the length of the prefix of `source_indexes` to keep. More sources cover more users, so
// all are kept unless a prefix is significantly better.
size_t SelectSourceCount(const Dataset& dataset, std::span<const uint32_t> source_indexes,
                         const TransferProbe& probe) {
  size_t best_count = source_indexes.size();
  if (best_count < 2) return best_count;
  const Eigen::ArrayXd gains_of_all =
      probe.ComputeLikelihoodGain(dataset.BuildItemMask(source_indexes));
  double best_gain = 0;
  for (size_t count = 1; count < source_indexes.size(); count *= 2) {
    const Eigen::ArrayXd gains =
        probe.ComputeLikelihoodGain(dataset.BuildItemMask(source_indexes.first(count))) -
        gains_of_all;
    if (ComputeZScore(gains) < kMinZScore || gains.mean() <= best_gain) continue;
    best_count = count;
    best_gain = gains.mean();
  }
  return best_count;
}

void SetDecision(v1::SourceCandidate& candidate, bool is_chosen, const char* reason) {
  candidate.set_chosen(is_chosen);
  candidate.set_reason(reason);
}

// Sets `evidence`, `chosen` and `reason` of each ranked candidate of `selection`.
void TestCandidates(const Dataset& dataset, const Domain& target, const ThreadPool& thread_pool,
                    v1::Selection& selection) {
  const OverlapUsers overlap_users =
      FindOverlapUsers(dataset, target, std::vector(dataset.item_count(), true));
  const TransferProbe probe(overlap_users, dataset.item_count(), thread_pool);
  std::vector<uint32_t> significant_sources;
  for (v1::SourceCandidate& candidate : *selection.mutable_candidates()) {
    const uint32_t source_index = GetCandidateDomainIndex(dataset, candidate);
    candidate.set_evidence(
        ComputeZScore(probe.ComputePermutationGain(dataset.BuildItemMask({&source_index, 1}))));
    if (candidate.evidence() >= kMinZScore) significant_sources.push_back(source_index);
  }
  const size_t source_count = SelectSourceCount(dataset, significant_sources, probe);
  for (size_t rank = 0; v1::SourceCandidate& candidate : *selection.mutable_candidates()) {
    if (candidate.shared_users() == 0) {
      SetDecision(candidate, false, "no shared users");
    } else if (significant_sources.empty() && overlap_users.users.size() < kMinSharedUserCount) {
      SetDecision(candidate, true, "too few shared users to test, so all are kept");
    } else if (significant_sources.empty() && rank++ == 0) {
      SetDecision(candidate, true, "none predicts the target, so the first is kept");
    } else if (candidate.evidence() < kMinZScore) {
      SetDecision(candidate, false, "predicts no better than another user's history");
    } else if (rank++ < source_count) {
      SetDecision(candidate, true, "predicts the target");
    } else {
      SetDecision(candidate, false, "validation is worse with it");
    }
  }
  // If domains share users only through negative feedback, that is the only input to learn from.
  if (GetChosenSources(dataset, selection).empty()) {
    for (v1::SourceCandidate& candidate : *selection.mutable_candidates())
      candidate.set_chosen(true);
  }
}

}  // namespace

absl::StatusOr<v1::Selection> RankSources(const Baskets& baskets, const Domain& target,
                                          const ThreadPool& thread_pool) {
  const Dataset& dataset = baskets.dataset();
  const std::vector<DomainPair> pairs =
      ListPairsWithTarget(dataset, dataset.GetDomainIndex(target));
  ASSIGN_OR_RETURN(std::vector<Association> associations,
                   MineAssociations(baskets, pairs, {}, thread_pool));
  std::ranges::stable_sort(associations, std::greater(), [](const Association& association) {
    return std::pair(std::sqrt(association.icarr().value_or(0)) * association.shared_user_count,
                     association.shared_user_count);
  });
  v1::Selection selection;
  selection.set_target(target.name);
  for (const Association& association : associations) {
    v1::SourceCandidate& candidate = *selection.add_candidates();
    candidate.set_domain(dataset.domains[association.source_index].name);
    candidate.set_shared_users(association.shared_user_count);
    if (association.icarr()) candidate.set_icarr(*association.icarr());
  }
  return selection;
}

absl::StatusOr<v1::Selection> SelectSources(const Baskets& baskets, const Domain& target,
                                            const TrainOptions& options,
                                            const ThreadPool& thread_pool) {
  const Dataset& dataset = baskets.dataset();
  if (options.has_automatic_sources() && dataset.domains.size() > 2) {
    ASSIGN_OR_RETURN(v1::Selection selection, RankSources(baskets, target, thread_pool));
    TestCandidates(dataset, target, thread_pool, selection);
    selection.set_automatic(true);
    return selection;
  }
  v1::Selection selection;
  selection.set_target(target.name);
  for (const Domain& domain : dataset.domains) {
    if (&domain == &target || !options.AllowsSource(domain.name)) continue;
    v1::SourceCandidate& candidate = *selection.add_candidates();
    candidate.set_domain(domain.name);
    candidate.set_chosen(true);
  }
  return selection;
}

std::vector<uint32_t> GetChosenSources(const Dataset& dataset, const v1::Selection& selection) {
  std::vector<uint32_t> source_indexes;
  for (const v1::SourceCandidate& candidate : selection.candidates()) {
    if (candidate.chosen()) source_indexes.push_back(GetCandidateDomainIndex(dataset, candidate));
  }
  std::ranges::sort(source_indexes);
  return source_indexes;
}

void RecordSourceSelectionHyperparameters(v1::TrainingRecord& record) {
  if (std::ranges::none_of(record.selections(), &v1::Selection::automatic)) return;
  const auto record_value = [&](std::string_view name, auto value) {
    RecordHyperparameter(std::format("source_selection.{}", name), value, record);
  };
  record_value("min_z_score", kMinZScore);
  record_value("min_shared_user_count", kMinSharedUserCount);
  record_value("max_probe_user_count", source_selection::kMaxProbeUserCount);
  record_value("max_probe_event_count", source_selection::kMaxProbeEventCount);
  record_value("max_tested_user_count", source_selection::kMaxTestedUserCount);
  record_value("max_source_event_count", source_selection::kMaxSourceEventCount);
  record_value("max_target_event_count", source_selection::kMaxTargetEventCount);
  for (size_t i = 0; i < source_selection::kMixtureWeights.size(); ++i)
    record_value(std::format("mixture_weights.{}", i), source_selection::kMixtureWeights[i]);
  record_value("permutation_mixture_index", source_selection::kPermutationMixtureIndex);
}

}  // namespace bridgerec
