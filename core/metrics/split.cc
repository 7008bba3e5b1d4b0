#include "core/metrics/split.h"

#include <algorithm>
#include <cstddef>
#include <format>
#include <functional>
#include <iterator>
#include <random>
#include <span>
#include <utility>

#include "core/base/hash.h"
#include "core/base/ragged.h"
#include "core/base/status.h"
#include "core/dataset/reindex.h"

namespace bridgerec {
namespace {

// One user's events, divided by their role in the split.
struct UserSplit {
  std::vector<Event> source_events;
  std::vector<Event> target_events;
  std::vector<Event> warm_events;
  bool is_test = false;

  bool is_shared() const { return !source_events.empty() && !target_events.empty(); }
};

// Returns each user's events, partitioned by whether their item is in `target`.
std::vector<UserSplit> PartitionEvents(const Dataset& dataset, const Domain& target) {
  std::vector<UserSplit> users(dataset.histories.size());
  for (size_t user_index = 0; user_index < users.size(); ++user_index) {
    UserSplit& user = users[user_index];
    for (const Event& event : dataset.histories[user_index]) {
      (target.Contains(event.item_index) ? user.target_events : user.source_events)
          .push_back(event);
    }
  }
  return users;
}

// Selects the test users of a split by time, and removes every event from `cutoff_time` on but
// their target events. An event without a time stays in training.
void ApplyCutoffTime(int64_t cutoff_time, std::vector<UserSplit>& users) {
  const auto is_after_cutoff = [&](const Event& event) {
    return event.is_timed() && event.time >= cutoff_time;
  };
  for (UserSplit& user : users) {
    std::erase_if(user.source_events, is_after_cutoff);
    user.is_test = user.is_shared() && std::ranges::all_of(user.target_events, is_after_cutoff);
    if (!user.is_test) std::erase_if(user.target_events, is_after_cutoff);
  }
}

// Selects `holdout_percent` of the shared users as test users, by a hash of their ids.
void SelectRandomTestUsers(const Dataset& dataset, int holdout_percent, uint64_t seed,
                           std::vector<UserSplit>& users) {
  // The seed is hashed first, so that no seed selects the same users as validation does.
  const uint64_t salt = StableHash("test users", seed);
  for (uint32_t user_index = 0; user_index < users.size(); ++user_index) {
    users[user_index].is_test =
        users[user_index].is_shared() &&
        static_cast<int>(StableHash(dataset.user_ids[user_index], salt) % 100) < holdout_percent;
  }
}

// Moves the `count` earliest positive target events of each test user to their warm_events. A test
// user without more than `count` of them becomes a training user.
void SelectWarmEvents(int count, uint64_t seed, std::vector<UserSplit>& users) {
  std::mt19937_64 random(seed);
  for (UserSplit& user : users) {
    std::vector<Event>& events = user.target_events;
    user.is_test = user.is_test && std::ranges::count_if(events, &Event::is_positive) > count;
    if (!user.is_test) continue;
    std::ranges::shuffle(events, random);
    std::ranges::stable_sort(
        events, {}, [](const Event& event) { return std::pair(!event.is_positive(), event.time); });
    user.warm_events.assign(events.begin(), events.begin() + count);
    events.erase(events.begin(), events.begin() + count);
  }
}

// Applies shuffle_sources, max_history_length and max_shared_user_count of `options`.
void ApplyPerturbations(const SplitOptions& options, uint64_t seed, std::vector<UserSplit>& users) {
  std::mt19937_64 random(seed);
  std::vector<UserSplit*> source_users;
  for (UserSplit& user : users) {
    if (!user.source_events.empty()) source_users.push_back(&user);
  }
  std::ranges::shuffle(source_users, random);
  for (size_t i = 1; i < source_users.size() && options.shuffle_sources; ++i)
    source_users[i - 1]->source_events.swap(source_users[i]->source_events);
  int shared_user_count = 0;
  for (UserSplit* user : source_users) {
    std::vector<Event>& events = user->source_events;
    if (user->is_test && options.max_history_length > 0 &&
        std::ssize(events) > options.max_history_length) {
      // A History orders events of equal time by popularity, which must not decide which remain.
      std::ranges::shuffle(events, random);
      std::ranges::stable_sort(events, std::greater(), &Event::time);
      events.resize(options.max_history_length);
    }
    if (!user->is_test && user->is_shared() && options.max_shared_user_count > 0 &&
        ++shared_user_count > options.max_shared_user_count) {
      events.clear();
    }
  }
}

absl::Status CheckUserCounts(std::span<const UserSplit> users, const Domain& target,
                             bool is_time_split) {
  if (std::ranges::none_of(users, &UserSplit::is_test)) {
    return absl::FailedPreconditionError(
        is_time_split
            ? std::format("no test users: no user with events in another domain before the cutoff "
                          "time has their first event in {} after it",
                          target.name)
            : std::format("no test users: too few users have events both in {} and in another "
                          "domain",
                          target.name));
  }
  if (std::ranges::none_of(
          users, [](const UserSplit& user) { return user.is_shared() && !user.is_test; })) {
    return absl::FailedPreconditionError("this split leaves no shared users to train on");
  }
  return absl::OkStatus();
}

// Returns `events` as a History of the training dataset, without the items that it lacks.
std::vector<Event> ReindexEvents(History events,
                                 std::span<const std::optional<ItemIndex>> new_item_indexes) {
  std::vector<Event> reindexed;
  for (const Event& event : events) {
    if (const std::optional<ItemIndex> item_index = new_item_indexes[event.item_index.value()])
      reindexed.push_back(event.WithItemIndex(*item_index));
  }
  SortHistory(reindexed);
  return reindexed;
}

// Returns Split::training_item_indexes for `target` and its counterpart `training_target`.
std::vector<DomainItemIndex> MapTargetItems(
    const Domain& target, const Domain& training_target,
    std::span<const std::optional<ItemIndex>> new_item_indexes) {
  std::vector<DomainItemIndex> training_item_indexes;
  for (const DomainItemIndex index : target.indexes()) {
    const DomainItemIndex unknown_index(training_target.size() + index.value());
    training_item_indexes.push_back(
        new_item_indexes[target.ToItemIndex(index).value()]
            .and_then([&](ItemIndex item) { return training_target.ToDomainItemIndex(item); })
            .value_or(unknown_index));
  }
  return training_item_indexes;
}

Split AssembleSplit(const Dataset& dataset, const Domain& target, std::span<const UserSplit> users,
                    bool exclude_test_users, const ThreadPool& thread_pool) {
  Ragged<Event> training_events;
  for (const UserSplit& user : users) {
    if (!user.is_test || !exclude_test_users)
      training_events.values.append_range(user.source_events);
    if (!user.is_test) training_events.values.append_range(user.target_events);
    training_events.EndRow();
  }
  ReindexResult reindexed = ReindexDataset(dataset, std::move(training_events), thread_pool);
  Split split{std::move(reindexed.dataset)};
  split.training_item_indexes = MapTargetItems(
      target, *split.training_dataset.FindDomain(target.name), reindexed.new_item_indexes);
  for (uint32_t user_index = 0; user_index < users.size(); ++user_index) {
    const UserSplit& user = users[user_index];
    if (!user.is_test) continue;
    TestUser& test_user = split.test_users.emplace_back(
        user_index, ReindexEvents(user.source_events, reindexed.new_item_indexes),
        ReindexEvents(user.warm_events, reindexed.new_item_indexes));
    test_user.ground_truth.reserve(user.target_events.size());
    for (const Event& event : user.target_events) {
      const DomainItemIndex index = *target.ToDomainItemIndex(event.item_index);
      test_user.ground_truth.push_back(
          event.WithItemIndex(split.training_item_indexes[index.value()]));
    }
  }
  return split;
}

}  // namespace

absl::StatusOr<int64_t> ComputeDefaultCutoffTime(const Dataset& dataset, const Domain& target) {
  std::vector<int64_t> times;
  for (const Event& event : dataset.histories.values) {
    if (event.is_timed() && target.Contains(event.item_index)) times.push_back(event.time);
  }
  if (times.empty())
    return InvalidArgumentError("a split by time needs event times, and {} has none", target.name);
  const auto cutoff = times.begin() + std::ssize(times) * 4 / 5;
  std::ranges::nth_element(times, cutoff);
  return *cutoff;
}

absl::StatusOr<Split> MakeSplit(const Dataset& dataset, const Domain& target,
                                const SplitOptions& options, uint64_t seed,
                                const ThreadPool& thread_pool) {
  std::vector<UserSplit> users = PartitionEvents(dataset, target);
  if (options.cutoff_time) ApplyCutoffTime(*options.cutoff_time, users);
  for (UserSplit& user : users) {
    user.source_events.resize(NormalizeHistory(user.source_events));
    user.target_events.resize(NormalizeHistory(user.target_events));
  }
  if (!options.cutoff_time) SelectRandomTestUsers(dataset, options.holdout_percent, seed, users);
  if (options.warm_event_count > 0) SelectWarmEvents(options.warm_event_count, seed, users);
  RETURN_IF_ERROR(CheckUserCounts(users, target, options.cutoff_time.has_value()));
  ApplyPerturbations(options, seed, users);
  return AssembleSplit(dataset, target, users, options.exclude_test_users, thread_pool);
}

Split HoldOutUsers(const Dataset& dataset, const Domain& target,
                   const std::vector<bool>& holdout_mask, const ThreadPool& thread_pool) {
  std::vector<UserSplit> users = PartitionEvents(dataset, target);
  for (size_t user_index = 0; user_index < users.size(); ++user_index)
    users[user_index].is_test = holdout_mask[user_index];
  return AssembleSplit(dataset, target, users, /*exclude_test_users=*/false, thread_pool);
}

}  // namespace bridgerec
