#include "cli/output/model_summary.h"

#include <format>
#include <string_view>
#include <vector>

#include <google/protobuf/util/json_util.h>
#include <nlohmann/json.hpp>

#include "bridgerec/v1/store.pb.h"
#include "core/base/string_util.h"

namespace bridgerec {
namespace {

std::string FormatSelection(const v1::Selection& selection) {
  std::vector<std::vector<std::string>> rows = {
      {"  domain", "shared users", "ICARR", "evidence", "source", "reason"}};
  for (const v1::SourceCandidate& candidate : selection.candidates()) {
    rows.push_back(
        {std::format("  {}", candidate.domain()), std::to_string(candidate.shared_users()),
         candidate.has_icarr() ? std::format("{:.3f}", candidate.icarr()) : "no evidence",
         std::format("{:.1f}", candidate.evidence()), candidate.chosen() ? "yes" : "no",
         candidate.reason()});
  }
  return std::format(
      "{}: sources, in order of ICARR and shared users; evidence is in standard errors\n{}",
      selection.target(), FormatTable(rows));
}

std::string FormatMetricLine(std::string_view metric_label, double model_value,
                             std::string_view baseline_name, double baseline_value) {
  return std::format("  {:10} {:.4f}   {:12} {:.4f}\n", metric_label, model_value, baseline_name,
                     baseline_value);
}

std::string FormatValidation(const v1::Validation& validation) {
  if (validation.validation_users() == 0) {
    return std::format("{}: {} shared users, too few to validate on\n", validation.target(),
                       validation.shared_users());
  }
  std::string text =
      std::format("{0}: validated on {1} of {2} shared users, with their {0} events held out\n",
                  validation.target(), validation.validation_users(), validation.shared_users());
  const auto& model = validation.model();
  const auto& baseline = validation.baseline();
  text += FormatMetricLine("NDCG@10", model.ndcg(), "best sellers", baseline.ndcg());
  text += FormatMetricLine("recall@10", model.recall(), "best sellers", baseline.recall());
  if (model.has_mae()) {
    text += FormatMetricLine("MAE", model.mae(), "item means", baseline.mae());
    text += FormatMetricLine("RMSE", model.rmse(), "item means", baseline.rmse());
  }
  return text;
}

}  // namespace

std::string FormatTrainingSummary(const v1::TrainingRecord& training) {
  std::string text;
  for (int target_index = 0; target_index < training.validation_size(); ++target_index) {
    if (target_index < training.selections_size() &&
        training.selections(target_index).automatic()) {
      text += FormatSelection(training.selections(target_index));
    }
    text += FormatValidation(training.validation(target_index));
  }
  return text;
}

absl::StatusOr<std::string> FormatManifestJson(const v1::Manifest& manifest, bool is_live) {
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  options.always_print_primitive_fields = true;
  std::string text;
  if (!google::protobuf::util::MessageToJsonString(manifest, &text, options).ok()) {
    return absl::InternalError("cannot write the manifest as JSON");
  }
  auto json = nlohmann::ordered_json::parse(text);
  for (const char* key : {"arrays", "heads", "event_weights"}) json.erase(key);
  nlohmann::ordered_json& training = json["training"];
  for (auto& validation : training["validation"]) validation.erase("groups");
  // A protobuf map has no defined order; nlohmann::json sorts its keys.
  training["hyperparameters"] = nlohmann::json(training["hyperparameters"]);
  json["live"] = is_live;
  return json.dump(2) + '\n';
}

}  // namespace bridgerec
