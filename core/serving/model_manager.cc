#include "core/serving/model_manager.h"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <filesystem>
#include <format>
#include <memory>
#include <mutex>
#include <new>
#include <string>
#include <thread>
#include <utility>

#include <malloc.h>

#include "core/base/file.h"
#include "core/base/status.h"
#include "core/dataset/dataset.h"
#include "core/model/model.h"
#include "core/store/store.h"
#include "core/store/user_tombstones.h"
#include "core/store/version.h"

namespace bridgerec {
namespace {

constexpr std::chrono::seconds kRetryInterval{30};
constexpr size_t kWarmUpUserCount = 8;

// Runs the request path of every head, so that no user's request is the first to do so.
absl::Status WarmUp(const Recommender& recommender) {
  const Model& model = recommender.version()->model;
  const Dataset& dataset = model.dataset;
  for (const Head& head : model.heads) {
    for (size_t i = 0; i < std::min(kWarmUpUserCount, dataset.user_ids.size()); ++i) {
      const size_t user_index = i * dataset.user_ids.size() / kWarmUpUserCount;
      v1::RecommendRequest request;
      request.set_target_domain(dataset.domains[head.domain_index].name);
      request.mutable_user_id()->assign(dataset.user_ids[user_index]);
      request.set_explain(true);
      const ItemIndex item_index = dataset.histories[user_index].front().item_index;
      const Domain& domain = dataset.GetDomainOfItem(item_index);
      v1::Event& event = *request.add_history();
      event.set_domain(domain.name);
      event.mutable_item_id()->assign(domain.GetItemId(item_index));
      v1::RecommendResponse response;
      RETURN_IF_ERROR(recommender.Recommend(request, response));
    }
  }
  return absl::OkStatus();
}

// Returns a warmed-up Recommender for `version` that may replace `current`, which may be null.
absl::StatusOr<std::unique_ptr<Recommender>> PrepareRecommender(
    const std::filesystem::path& store, std::shared_ptr<const Version> version,
    const Recommender* current) {
  ASSIGN_OR_RETURN(std::unique_ptr<Recommender> next, Recommender::Open(store, std::move(version)));
  // Files appear to be missing during a storage outage, which must not restore unavailable items or
  // erased users.
  if (current != nullptr &&
      ((next->catalog_version().empty() && !current->catalog_version().empty()) ||
       (next->tombstones().empty() && !current->tombstones().empty()))) {
    return absl::DataLossError("the catalog or the list of erased users is missing from the store");
  }
  RETURN_IF_ERROR(WarmUp(*next));
  return next;
}

}  // namespace

ModelManager::ModelManager(std::filesystem::path store, std::string pinned_version)
    : store_(std::move(store)), pinned_version_(std::move(pinned_version)) {
  // By default glibc raises this threshold dynamically, and a freed model then stays in the heap.
  mallopt(M_MMAP_THRESHOLD, 2 << 20);
}

std::shared_ptr<const Recommender> ModelManager::GetRecommender() const {
  const std::lock_guard lock(mutex_);
  return recommender_;
}

absl::Status ModelManager::load_status() const {
  const std::lock_guard lock(mutex_);
  return load_status_;
}

ModelManager::RefreshResult ModelManager::Refresh(bool force_retry) {
  const std::lock_guard refresh_lock(refresh_mutex_);
  const absl::StatusOr<std::string> requested_version =
      is_pinned() ? ResolveVersion(store_, pinned_version_) : GetLiveVersionName(store_);
  const std::string side_file_signature = std::format(
      "{}|{}", GetFileSignature(store_ / kCatalogFile), GetFileSignature(store_ / kTombstonesFile));
  const std::string version_signature =
      requested_version.ok()
          ? *requested_version + GetFileSignature(store_ / kVersionsDirectory / *requested_version)
          : requested_version.status().ToString();
  const std::string signature = version_signature + side_file_signature;
  const auto now = std::chrono::steady_clock::now();
  RefreshResult result{.load_status = load_status()};
  if (signature == attempted_signature_ &&
      (result.load_status.ok() || (!force_retry && now < retry_time_))) {
    return result;
  }
  attempted_signature_ = signature;
  retry_time_ = now + kRetryInterval;
  try {
    result = LoadAndSwap(requested_version, side_file_signature);
  } catch (const std::bad_alloc&) {
    result.load_status =
        absl::ResourceExhaustedError("there is not enough memory to load the model");
  }
  result.attempted = result.changed || !result.load_status.ok();
  const std::lock_guard lock(mutex_);
  load_status_ = result.load_status;
  return result;
}

ModelManager::RefreshResult ModelManager::LoadAndSwap(
    const absl::StatusOr<std::string>& requested_version, const std::string& side_file_signature) {
  std::shared_ptr<const Recommender> current = GetRecommender();
  std::shared_ptr<const Version> version = current == nullptr ? nullptr : current->version();
  RefreshResult result{.load_status = requested_version.status()};
  if (requested_version.ok() &&
      (version == nullptr || version->manifest.version() != *requested_version)) {
    absl::StatusOr<Version> loaded = LoadVersion(store_, *requested_version);
    result.load_status = loaded.status();
    if (loaded.ok()) version = std::make_shared<Version>(*std::move(loaded));
  }
  if (version == nullptr && !is_pinned()) {
    absl::StatusOr<Version> fallback = LoadEarlierVersion(store_);
    if (fallback.ok()) version = std::make_shared<Version>(*std::move(fallback));
  }
  if (version == nullptr || (current != nullptr && version == current->version() &&
                             side_file_signature == side_file_signature_)) {
    return result;
  }

  absl::StatusOr<std::unique_ptr<Recommender>> next =
      PrepareRecommender(store_, std::move(version), current.get());
  if (next.ok()) {
    side_file_signature_ = side_file_signature;
  } else {
    // New tombstones take effect even while the catalog is corrupt.
    result.load_status = next.status();
    UserTombstones tombstones = UserTombstones::Load(store_).value_or(UserTombstones());
    if (current == nullptr || tombstones.size() <= current->tombstones().size()) return result;
    next = current->CloneWithTombstones(std::move(tombstones));
  }
  current.reset();
  SwapRecommender(*std::move(next));
  result.changed = true;
  return result;
}

void ModelManager::SwapRecommender(std::shared_ptr<const Recommender> recommender) {
  std::shared_ptr<const Recommender> previous;
  {
    const std::lock_guard lock(mutex_);
    previous = std::exchange(recommender_, std::move(recommender));
  }
  // Freeing a model exceeds a request's latency budget, so this thread must drop the last
  // reference.
  while (previous.use_count() > 1) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  previous.reset();
  malloc_trim(0);
}

}  // namespace bridgerec
