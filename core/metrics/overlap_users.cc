#include "core/metrics/overlap_users.h"

#include <algorithm>
#include <cstddef>
#include <format>
#include <optional>
#include <utility>

#include "core/base/hash.h"
#include "core/base/status.h"

namespace bridgerec {
namespace {

int ComputeFoldIndexOfHash(uint64_t id_hash) {
  return static_cast<int>(id_hash % kUserBucketCount * kFoldCount / kUserBucketCount);
}

bool IsSourceEvent(const Event& event, const Domain& target,
                   const std::vector<bool>& input_item_mask) {
  return input_item_mask[event.item_index.value()] && !target.Contains(event.item_index);
}

bool IsOverlapUser(History history, const Domain& target,
                   const std::vector<bool>& input_item_mask) {
  const auto is_positive_target_event = [&](const Event& event) {
    return target.Contains(event.item_index) && event.is_positive();
  };
  return std::ranges::any_of(history, is_positive_target_event) &&
         std::ranges::any_of(history, [&](const Event& event) {
           return IsSourceEvent(event, target, input_item_mask);
         });
}

}  // namespace

std::vector<bool> OverlapUsers::BuildFoldMask(int fold_index) const {
  std::vector<bool> mask(holdout_mask.size());
  for (const OverlapUser& user : users) mask[user.user_index] = user.fold_index == fold_index;
  return mask;
}

int ComputeFoldIndex(std::string_view user_id) {
  return ComputeFoldIndexOfHash(StableHash(user_id));
}

absl::Status CheckHasOverlapUsers(const Dataset& dataset, const Domain& target,
                                  const std::vector<bool>& input_item_mask) {
  for (size_t user_index = 0; user_index < dataset.histories.size(); ++user_index) {
    if (IsOverlapUser(dataset.histories[user_index], target, input_item_mask))
      return absl::OkStatus();
  }
  return absl::FailedPreconditionError(
      std::format("no shared users: no user with a positive event in {} has an event in a source "
                  "domain. User ids must be spelled the same in every file",
                  target.name));
}

absl::StatusOr<const Domain*> FindTarget(const Dataset& dataset, std::string_view name) {
  const Domain* target = dataset.FindDomain(name);
  if (target == nullptr)
    return InvalidArgumentError("the target {} is not one of the domains", name);
  RETURN_IF_ERROR(CheckHasOverlapUsers(dataset, *target, std::vector(dataset.item_count(), true)));
  return target;
}

OverlapUsers FindOverlapUsers(const Dataset& dataset, const Domain& target,
                              std::vector<bool> input_item_mask) {
  OverlapUsers overlap{.target = &target,
                       .input_item_mask = std::move(input_item_mask),
                       .holdout_mask = std::vector<bool>(dataset.user_ids.size())};
  // For each shared user: the hash of their id, and their index in target_users.
  std::vector<std::pair<uint64_t, size_t>> shared_users;
  for (uint32_t user_index = 0; user_index < dataset.user_ids.size(); ++user_index) {
    const History history = dataset.histories[user_index];
    for (const Event& event : history) {
      if (const std::optional<DomainItemIndex> index = target.ToDomainItemIndex(event.item_index))
        overlap.target_events.values.push_back(event.WithItemIndex(*index));
    }
    if (overlap.target_events.values.size() == overlap.target_events.offsets.back()) continue;
    if (IsOverlapUser(history, target, overlap.input_item_mask)) {
      shared_users.emplace_back(StableHash(dataset.user_ids[user_index]),
                                overlap.target_users.size());
    }
    overlap.target_users.push_back(user_index);
    overlap.target_events.EndRow();
  }
  std::ranges::sort(shared_users);

  const size_t max_validation_count = std::min(kMaxValidationUserCount, shared_users.size() / 2);
  size_t validation_count = 0;
  for (const auto& [id_hash, target_user_index] : shared_users) {
    const uint32_t user_index = overlap.target_users[target_user_index];
    const bool is_validation = id_hash % kUserBucketCount < kValidationBucketCount &&
                               validation_count < max_validation_count;
    validation_count += is_validation ? 1 : 0;
    overlap.holdout_mask[user_index] = is_validation;
    overlap.users.push_back({user_index, ComputeFoldIndexOfHash(id_hash), is_validation, id_hash});
    for (const Event& event : dataset.histories[user_index]) {
      if (IsSourceEvent(event, target, overlap.input_item_mask))
        overlap.source_histories.values.push_back(event);
    }
    overlap.source_histories.EndRow();
    overlap.target_histories.AddRow(overlap.target_events[target_user_index]);
  }
  return overlap;
}

}  // namespace bridgerec
