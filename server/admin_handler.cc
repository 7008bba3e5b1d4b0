#include "server/admin_handler.h"

#include <cstdint>
#include <memory>
#include <string>

#include "bridgerec/v1/store.pb.h"
#include "core/base/status.h"
#include "core/serving/recommender.h"

namespace bridgerec {
namespace {

v1::TargetInfo BuildTargetInfo(const v1::Manifest& manifest, const v1::HeadRecord& head) {
  v1::TargetInfo target;
  target.set_name(manifest.domains(head.domain()).name());
  for (const uint32_t source_index : head.sources())
    target.add_sources(manifest.domains(source_index).name());
  for (const v1::Validation& validation : manifest.training().validation()) {
    if (validation.target() != target.name() || validation.validation_users() == 0) continue;
    target.set_ndcg(validation.model().ndcg());
    target.set_best_sellers_ndcg(validation.baseline().ndcg());
    if (validation.model().has_rmse()) target.set_rmse(validation.model().rmse());
  }
  return target;
}

v1::ModelInfo BuildModelInfo(const ModelManager& model_manager) {
  v1::ModelInfo info;
  info.set_pinned(model_manager.is_pinned());
  info.set_problem(std::string(model_manager.load_status().message()));
  const std::shared_ptr<const Recommender> recommender = model_manager.GetRecommender();
  if (recommender == nullptr) return info;
  const v1::Manifest& manifest = recommender->manifest();
  info.set_version(manifest.version());
  info.set_catalog_version(recommender->catalog_version());
  *info.mutable_create_time() = manifest.create_time();
  if (manifest.has_newest_event_time())
    *info.mutable_newest_event_time() = manifest.newest_event_time();
  for (const v1::HeadRecord& head : manifest.heads())
    *info.add_targets() = BuildTargetInfo(manifest, head);
  return info;
}

}  // namespace

absl::Status AdminHandler::GetModel(std::string_view authorization_header,
                                    v1::GetModelResponse& response) const {
  RETURN_IF_ERROR(authorizer_.AuthorizeAdmin(authorization_header));
  *response.mutable_model() = BuildModelInfo(model_manager_);
  return absl::OkStatus();
}

absl::Status AdminHandler::ReloadModel(std::string_view authorization_header,
                                       v1::ReloadModelResponse& response) const {
  RETURN_IF_ERROR(authorizer_.AuthorizeAdmin(authorization_header));
  const ModelManager::RefreshResult result = store_watcher_.RequestPoll();
  if (!result.load_status.ok()) return absl::FailedPreconditionError(result.load_status.message());
  *response.mutable_model() = BuildModelInfo(model_manager_);
  response.set_changed(result.changed);
  return absl::OkStatus();
}

}  // namespace bridgerec
