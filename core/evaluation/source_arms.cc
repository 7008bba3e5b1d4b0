#include "core/evaluation/source_arms.h"

#include <algorithm>
#include <cstdint>
#include <format>
#include <functional>
#include <random>
#include <string>
#include <string_view>

#include "bridgerec/v1/store.pb.h"

namespace bridgerec {
namespace {

constexpr size_t kMaxRandomSourceCount = 4;
// Exceeds kMaxRandomSourceCount, so that each seed and source count has its own shuffle.
constexpr uint64_t kShuffleSeedStride = 8;

enum class SourceOrder : uint8_t { kRanked, kHighestIcarr, kLowestIcarr, kRandom };

// A domain without rules has no ICARR, and is last in both orders by ICARR.
void SortCandidates(SourceOrder order, uint64_t shuffle_seed,
                    std::vector<v1::SourceCandidate>& candidates) {
  switch (order) {
    case SourceOrder::kRanked:
      break;
    case SourceOrder::kHighestIcarr:
      std::ranges::stable_sort(candidates, std::greater(), [](const auto& candidate) {
        return candidate.has_icarr() ? candidate.icarr() : -1;
      });
      break;
    case SourceOrder::kLowestIcarr:
      std::ranges::stable_sort(candidates, {}, [](const auto& candidate) {
        return candidate.has_icarr() ? candidate.icarr() : 2;
      });
      break;
    case SourceOrder::kRandom:
      std::ranges::shuffle(candidates, std::mt19937_64(shuffle_seed));
      break;
  }
}

// Returns the names of the first `source_count` candidates of `ranking` that have shared users.
std::vector<std::string> SelectFirstSources(const v1::Selection& ranking, SourceOrder order,
                                            size_t source_count, uint64_t seed) {
  std::vector<v1::SourceCandidate> candidates(ranking.candidates().begin(),
                                              ranking.candidates().end());
  std::erase_if(candidates, [](const auto& candidate) { return candidate.shared_users() == 0; });
  SortCandidates(order, seed * kShuffleSeedStride + source_count, candidates);
  std::vector<std::string> names(std::min(source_count, candidates.size()));
  for (size_t i = 0; i < names.size(); ++i) names[i] = candidates[i].domain();
  return names;
}

}  // namespace

std::vector<ExperimentArm> MakeSourceArms(const ExperimentArm& base_arm, size_t candidate_count) {
  std::vector<ExperimentArm> arms;
  const auto add_arm = [&](std::string_view label, SourceOrder order, size_t source_count) {
    arms.push_back({.name = std::format("{}, {}", base_arm.name, label),
                    .train_options = base_arm.train_options,
                    .is_baseline = false,
                    .select_sources = [=](const v1::Selection& ranking, uint64_t seed) {
                      return SelectFirstSources(ranking, order, source_count, seed);
                    }});
  };
  add_arm("all sources", SourceOrder::kRanked, candidate_count);
  add_arm("first candidate", SourceOrder::kRanked, 1);
  if (candidate_count > 2) add_arm("first two candidates", SourceOrder::kRanked, 2);
  add_arm("highest ICARR", SourceOrder::kHighestIcarr, 1);
  if (candidate_count > 2) add_arm("top two by ICARR", SourceOrder::kHighestIcarr, 2);
  add_arm("lowest ICARR", SourceOrder::kLowestIcarr, 1);
  for (size_t count = 1; count <= kMaxRandomSourceCount && count < candidate_count; ++count)
    add_arm(std::format("{} at random", count), SourceOrder::kRandom, count);
  return arms;
}

}  // namespace bridgerec
