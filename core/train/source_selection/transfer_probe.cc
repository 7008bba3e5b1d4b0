#include "core/train/source_selection/transfer_probe.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <span>

#include "core/dataset/event.h"
#include "core/train/source_selection/hyperparameters.h"

namespace bridgerec {
namespace {

using source_selection::kMaxTestedUserCount;
using source_selection::kMixtureWeights;
using source_selection::kPermutationMixtureIndex;

constexpr size_t kUsersPerTask = 128;

// One value for each of kMixtureWeights.
using MixtureArray = Eigen::Array3d;

// Returns, for each of `item_count` items, the indexes into `rows` of the rows of `histories` that
// have a positive event on it.
template <typename EventType>
Ragged<uint32_t> BuildInvertedIndex(const Ragged<EventType>& histories,
                                    std::span<const uint32_t> rows, size_t item_count) {
  return GroupByRow<uint32_t>(item_count, [&](const auto& emit) {
    for (uint32_t sample_index = 0; sample_index < rows.size(); ++sample_index) {
      for (const EventType& event : histories[rows[sample_index]]) {
        if (event.is_positive()) emit(event.item_index.value(), sample_index);
      }
    }
  });
}

}  // namespace

// The similarity of every sampled user to one query user. Users are given by sample index. Not
// thread-safe.
class TransferProbe::Neighborhood {
 public:
  // Keeps references to `probe` and `source_item_mask`. `source_event_counts` is the result of
  // CountSourceEvents for that mask.
  Neighborhood(const TransferProbe& probe, const std::vector<bool>& source_item_mask,
               const Eigen::ArrayXf& source_event_counts)
      : probe_(probe),
        source_item_mask_(source_item_mask),
        inverse_norms_(source_event_counts.max(1).rsqrt()),
        user_weights_((probe.event_weights_ > 0).select(probe.event_weights_.inverse(), 0)),
        total_user_weight_(user_weights_.sum()),
        similarities_(source_event_counts.size()) {}

  // Computes the similarities to the recent source events of `query_user`.
  void SetQueryUser(uint32_t query_user) {
    similarities_.setZero();
    const History history =
        probe_.overlap_users_.source_histories[probe_.sampled_users_[query_user]];
    size_t used_count = 0;
    for (size_t i = history.size();
         i-- > 0 && used_count < source_selection::kMaxSourceEventCount;) {
      const Event& event = history[i];
      if (!event.is_positive() || !source_item_mask_[event.item_index.value()]) continue;
      ++used_count;
      const std::span<const uint32_t> neighbors =
          probe_.users_by_source_item_[event.item_index.value()];
      const float weight = event.weight / std::sqrt(static_cast<float>(neighbors.size()));
      for (const uint32_t neighbor : neighbors) similarities_[neighbor] += weight;
    }
    similarities_[query_user] = 0;
    similarities_ *= inverse_norms_;
    mean_similarity_ = (similarities_ * user_weights_).sum() / total_user_weight_;
  }

  // Returns the mean log-likelihood ratio, against best sellers, of the recent positive target
  // events of `tested_user`. Neither that user nor `excluded_user` counts as a neighbor.
  MixtureArray ComputeGain(uint32_t tested_user, uint32_t excluded_user) const {
    const MixtureArray mixture_weights(kMixtureWeights[0], kMixtureWeights[1], kMixtureWeights[2]);
    const DomainHistory history =
        probe_.overlap_users_.target_histories[probe_.sampled_users_[tested_user]];
    MixtureArray gain_sum = MixtureArray::Zero();
    double event_count = 0;
    for (const DomainEvent& event :
         GetRecentEvents(history, source_selection::kMaxTargetEventCount)) {
      if (!event.is_positive() || mean_similarity_ <= 0) continue;
      // One pseudo-neighbor of mean similarity reduces the variance for an item with few users.
      float similarity_sum = mean_similarity_;
      float weight_sum = 1;
      for (const uint32_t neighbor : probe_.users_by_target_item_[event.item_index.value()]) {
        if (neighbor == tested_user || neighbor == excluded_user) continue;
        similarity_sum += probe_.event_weights_[neighbor] * similarities_[neighbor];
        weight_sum += probe_.event_weights_[neighbor];
      }
      gain_sum +=
          (mixture_weights * (similarity_sum / (weight_sum * mean_similarity_) - 1)).log1p();
      event_count += 1;
    }
    return gain_sum / std::max(event_count, 1.0);
  }

 private:
  const TransferProbe& probe_;
  const std::vector<bool>& source_item_mask_;
  Eigen::ArrayXf inverse_norms_;
  Eigen::ArrayXf user_weights_;  // The sum of the weights of each user's positive target events.
  float total_user_weight_;
  Eigen::ArrayXf similarities_;
  float mean_similarity_ = 0;
};

TransferProbe::TransferProbe(const OverlapUsers& overlap_users, size_t item_count,
                             const ThreadPool& thread_pool)
    : overlap_users_(overlap_users), thread_pool_(thread_pool) {
  size_t event_count = 0;
  for (uint32_t overlap_index = 0; overlap_index < overlap_users.users.size() &&
                                   sampled_users_.size() < source_selection::kMaxProbeUserCount &&
                                   event_count < source_selection::kMaxProbeEventCount;
       ++overlap_index) {
    if (overlap_users.users[overlap_index].is_validation) continue;
    sampled_users_.push_back(overlap_index);
    event_count += overlap_users.source_histories[overlap_index].size() +
                   overlap_users.target_histories[overlap_index].size();
  }
  users_by_source_item_ =
      BuildInvertedIndex(overlap_users.source_histories, sampled_users_, item_count);
  users_by_target_item_ = BuildInvertedIndex(overlap_users.target_histories, sampled_users_,
                                             overlap_users.target->size());
  event_weights_.setZero(std::ssize(sampled_users_));
  for (const uint32_t sample_index : users_by_target_item_.values)
    event_weights_[sample_index] += 1;
  event_weights_ = (event_weights_ > 0).select(event_weights_.rsqrt(), 0);
}

Eigen::ArrayXf TransferProbe::CountSourceEvents(const std::vector<bool>& source_item_mask) const {
  Eigen::ArrayXf event_counts = Eigen::ArrayXf::Zero(event_weights_.size());
  for (size_t item = 0; item < source_item_mask.size(); ++item) {
    if (!source_item_mask[item]) continue;
    for (const uint32_t sample_index : users_by_source_item_[item]) event_counts[sample_index] += 1;
  }
  return event_counts;
}

Eigen::ArrayXd TransferProbe::ComputePermutationGain(
    const std::vector<bool>& source_item_mask) const {
  const Eigen::ArrayXf event_counts = CountSourceEvents(source_item_mask);
  std::vector<uint32_t> tested_users;
  for (uint32_t sample_index = 0;
       sample_index < event_counts.size() && tested_users.size() < kMaxTestedUserCount;
       ++sample_index) {
    if (event_counts[sample_index] > 0) tested_users.push_back(sample_index);
  }
  // Users are in order of hash, so a rotation by one is a random permutation.
  const size_t tested_count = tested_users.size();
  Eigen::ArrayXd own_gains(tested_count);
  Eigen::ArrayXd permuted_gains(tested_count);
  thread_pool_.ParallelForRanges(tested_count, kUsersPerTask, [&](size_t first, size_t size) {
    Neighborhood neighborhood(*this, source_item_mask, event_counts);
    for (size_t i = first; i < first + size; ++i) {
      const size_t previous = (i + tested_count - 1) % tested_count;
      const size_t next = (i + 1) % tested_count;
      neighborhood.SetQueryUser(tested_users[i]);
      own_gains(i) =
          neighborhood.ComputeGain(tested_users[i], tested_users[next])[kPermutationMixtureIndex];
      permuted_gains(previous) = neighborhood.ComputeGain(
          tested_users[previous], tested_users[i])[kPermutationMixtureIndex];
    }
  });
  return own_gains - permuted_gains;
}

Eigen::ArrayXd TransferProbe::ComputeLikelihoodGain(
    const std::vector<bool>& source_item_mask) const {
  const Eigen::ArrayXf event_counts = CountSourceEvents(source_item_mask);
  Eigen::Array3Xd gains(kMixtureWeights.size(),
                        std::min(sampled_users_.size(), kMaxTestedUserCount));
  thread_pool_.ParallelForRanges(gains.cols(), kUsersPerTask, [&](size_t first, size_t size) {
    Neighborhood neighborhood(*this, source_item_mask, event_counts);
    for (uint32_t sample_index = first; sample_index < first + size; ++sample_index) {
      neighborhood.SetQueryUser(sample_index);
      gains.col(sample_index) = neighborhood.ComputeGain(sample_index, sample_index);
    }
  });
  Eigen::Index best_mixture_index = 0;
  gains.rowwise().sum().maxCoeff(&best_mixture_index);
  return gains.row(best_mixture_index);
}

}  // namespace bridgerec
