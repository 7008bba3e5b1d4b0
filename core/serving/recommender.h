#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <absl/functional/function_ref.h>
#include <absl/status/status.h>
#include <absl/status/statusor.h>

#include "bridgerec/v1/recommendation.pb.h"
#include "bridgerec/v1/store.pb.h"
#include "core/store/catalog_store.h"
#include "core/store/user_tombstones.h"

namespace bridgerec {

struct ServingSnapshot;
struct Version;

// Returns the name of the domain whose items `request` asks for, as the caller spelled it.
const std::string& GetTargetDomain(const auto& request) { return request.target_domain(); }
inline const std::string& GetTargetDomain(const v1::SimilarItemsRequest& request) {
  return request.target_domain().empty() ? request.domain() : request.target_domain();
}

// Returns `basis` as metric labels and the command line spell it.
std::string_view GetBasisName(v1::Basis basis);

// Serves requests from one model version, one catalog and one set of erased users. Immutable, so
// thread-safe.
//
// The four request methods run on the calling thread. Each requires an empty `response`, whose
// contents are unspecified after an error. They return InvalidArgument, naming the field, if
// `request` is malformed or exceeds a limit in limits.h, and NotFound if its target domain is not a
// target of the model. Unknown users, items and categories are not errors: the response lists them
// in `unrecognized`.
class Recommender {
 public:
  // Shares ownership of `version`, which must not be null. Keeps no reference to `catalog`.
  explicit Recommender(std::shared_ptr<const Version> version, const StoredCatalog& catalog = {},
                       UserTombstones tombstones = {});
  ~Recommender();

  // Opens the live version of `store`, with the store's catalog and tombstones. Returns the error
  // of any that fails to load, and DataLoss if the version requires a catalog and there is none.
  static absl::StatusOr<std::unique_ptr<Recommender>> Open(const std::filesystem::path& store);

  // Opens the version whose full name is `version_name`, and otherwise behaves like Open(store).
  static absl::StatusOr<std::unique_ptr<Recommender>> OpenVersion(
      const std::filesystem::path& store, const std::string& version_name);

  // Uses the already loaded `version`, which must not be null, and otherwise behaves like
  // Open(store).
  static absl::StatusOr<std::unique_ptr<Recommender>> Open(const std::filesystem::path& store,
                                                           std::shared_ptr<const Version> version);

  // Returns a Recommender with this one's version and catalog, and with `tombstones`.
  std::unique_ptr<Recommender> CloneWithTombstones(UserTombstones tombstones) const;

  // Writes one page of the top-ranked items for the user of `request`. Returns Aborted if its
  // page_token is from another model version.
  absl::Status Recommend(const v1::RecommendRequest& request,
                         v1::RecommendResponse& response) const;

  // Writes the score of each of the item_ids of `request`, in request order.
  absl::Status Score(const v1::ScoreRequest& request, v1::ScoreResponse& response) const;

  // Writes, for each entry of `request`, the response or the error that Recommend gives. Calls
  // `check_cancelled` before each entry, and stops and returns its status if that is an error.
  absl::Status BatchRecommend(
      const v1::BatchRecommendRequest& request, v1::BatchRecommendResponse& response,
      absl::FunctionRef<absl::Status()> check_cancelled = absl::OkStatus) const;

  // Writes one page of the items most similar to the item of `request`. Returns Aborted if its
  // page_token is from another model version.
  absl::Status SimilarItems(const v1::SimilarItemsRequest& request,
                            v1::SimilarItemsResponse& response) const;

  // Returns the model's spelling of the target domain `name`, which may be in any letter case, or
  // an empty string if it is not a target. Does not allocate. Valid as long as this object.
  std::string_view FindTargetName(std::string_view name) const;

  // Returns the ids of the stored users who are not erased, in order of user index. Valid as long
  // as this object.
  std::vector<std::string_view> ListUserIds() const;

  const v1::Manifest& manifest() const;
  // Empty without a catalog.
  const std::string& catalog_version() const;
  const UserTombstones& tombstones() const;
  // Dereferencing it requires core/store/version.h, and so the model's headers.
  const std::shared_ptr<const Version>& version() const;

 private:
  explicit Recommender(std::unique_ptr<const ServingSnapshot> snapshot);

  std::unique_ptr<const ServingSnapshot> snapshot_;
};

}  // namespace bridgerec
