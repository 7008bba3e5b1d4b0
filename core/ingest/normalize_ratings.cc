#include "core/ingest/normalize_ratings.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <absl/status/statusor.h>

#include "core/base/number_format.h"
#include "core/base/status.h"
#include "core/base/string_util.h"
#include "core/dataset/event.h"
#include "core/dataset/item_index.h"
#include "core/ingest/ingest_report.h"
#include "core/ingest/remedy.h"
#include "core/ingest/scale_inference.h"

namespace bridgerec {
namespace {

// The connected components of domains that share items. A group has one scale, and its index is
// that of its first domain.
class ScaleGroups {
 public:
  explicit ScaleGroups(std::span<const Domain> domains) {
    for (uint32_t domain_index = 0; domain_index < domains.size(); ++domain_index) {
      const ItemIndexMap& index_map = domains[domain_index].index_map;
      group_by_domain_.push_back(domain_index);
      first_domain_by_item_.resize(
          std::max(first_domain_by_item_.size(), index_map.item_index_limit()), kInvalidIndex);
      for (const ItemIndex item_index : index_map.item_indexes()) {
        uint32_t& first_domain_index = first_domain_by_item_[item_index.value()];
        if (first_domain_index == kInvalidIndex) first_domain_index = domain_index;
        const auto [lower_group, higher_group] =
            std::minmax({group_by_domain_[first_domain_index], group_by_domain_[domain_index]});
        if (lower_group != higher_group)
          std::ranges::replace(group_by_domain_, higher_group, lower_group);
      }
    }
  }

  uint32_t GetDomainGroup(size_t domain_index) const { return group_by_domain_[domain_index]; }

  uint32_t GetItemGroup(ItemIndex item_index) const {
    return group_by_domain_[first_domain_by_item_[item_index.value()]];
  }

 private:
  std::vector<uint32_t> group_by_domain_;
  std::vector<uint32_t> first_domain_by_item_;  // By ItemIndex.
};

// Returns the scale that `scales` has for a domain of the group `group_index`, or else its default
// scale, or else nullopt.
absl::StatusOr<std::optional<RatingScale>> FindConfiguredScale(const NameMap<RatingScale>& scales,
                                                               std::span<const Domain> domains,
                                                               const ScaleGroups& groups,
                                                               size_t group_index) {
  std::optional<RatingScale> scale;
  for (size_t domain_index = group_index; domain_index < domains.size(); ++domain_index) {
    const auto entry = scales.find(domains[domain_index].name);
    if (groups.GetDomainGroup(domain_index) != group_index || entry == scales.end()) continue;
    if (scale && (scale->low != entry->second.low || scale->high != entry->second.high)) {
      return WithRemedy(
          InvalidArgumentError("{} and {} have items in common, so they need one scale",
                               domains[group_index].name, entry->first),
          IngestRemedy::kCheckRatingScale);
    }
    scale = entry->second;
  }
  return scale || !scales.contains("") ? scale : scales.at("");
}

// Maps each rating of `file` to [0, 1] by the scale of its group, and drops the events whose rating
// is outside it. Returns the error of the first of those, or OK.
absl::Status ApplyScales(const ScaleGroups& groups, std::span<const InferredScale> scale_by_group,
                         EventFile& file) {
  absl::Status first_error;
  file.FilterEvents(DropReason::kRatingOutOfScale, [&](Event& event) {
    const InferredScale& inferred = scale_by_group[groups.GetItemGroup(event.item_index)];
    const std::optional<RatingScale>& scale = inferred.scale;
    if (inferred.IsPlaceholder(event.rating)) event.rating = kUnrated;
    if (!event.is_rated()) return true;
    if (scale->Contains(event.rating)) {
      event.rating = scale->ToUnit(event.rating);
      return true;
    }
    if (first_error.ok()) {
      first_error = WithRemedy(
          InvalidArgumentError(
              "{}: rating {} is outside the scale of {} to {}",
              file.first_location_by_rating[event.rating], FormatShortestDecimal(event.rating),
              FormatShortestDecimal(scale->low), FormatShortestDecimal(scale->high)),
          IngestRemedy::kCheckRatingScale);
    }
    return false;
  });
  return first_error;
}

}  // namespace

absl::Status NormalizeRatings(const DatasetOptions& options, std::span<Domain> domains,
                              EventFile& file) {
  if (file.first_location_by_rating.empty()) return absl::OkStatus();
  const ScaleGroups groups(domains);
  std::vector<RatingHistogram> histogram_by_group(domains.size());
  for (const Event& event : file.events) {
    if (event.is_rated()) ++histogram_by_group[groups.GetItemGroup(event.item_index)][event.rating];
  }
  // The histogram of a domain that is not the first of its group is empty, and gives no scale.
  std::vector<InferredScale> scale_by_group(domains.size());
  for (size_t index = 0; index < domains.size(); ++index) {
    const RatingHistogram& histogram = histogram_by_group[index];
    ASSIGN_OR_RETURN(const std::optional<RatingScale> configured_scale,
                     FindConfiguredScale(options.rating_scales, domains, groups, index));
    const absl::StatusOr<InferredScale> inferred = InferRatingScale(histogram, configured_scale);
    if (!inferred.ok()) return AnnotateStatus(domains[index].name, inferred.status());
    scale_by_group[index] = *inferred;
    domains[index].scale = scale_by_group[groups.GetDomainGroup(index)].scale;
    for (const float rating : {-1.0F, 0.0F}) {
      if (!inferred->IsPlaceholder(rating) || !histogram.contains(rating)) continue;
      file.report.placeholder_ratings.push_back({rating, histogram.at(rating)});
    }
  }
  const absl::Status status = ApplyScales(groups, scale_by_group, file);
  return options.event_options.table.skip_bad_rows ? absl::OkStatus() : status;
}

}  // namespace bridgerec
