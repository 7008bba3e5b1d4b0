#pragma once

#include <cstddef>
#include <map>
#include <optional>

#include <absl/status/statusor.h>

#include "core/dataset/domain.h"

namespace bridgerec {

// The number of events with each rating.
using RatingHistogram = std::map<float, size_t>;

struct InferredScale {
  // Returns true if `rating` means "unrated".
  bool IsPlaceholder(float rating) const {
    return has_placeholders && (rating == 0 || rating == -1);
  }

  std::optional<RatingScale> scale;  // A rating outside it is an error, unless it is a placeholder.
  bool has_placeholders = false;
};

// Returns no scale if `histogram` is empty, and otherwise `configured_scale` or else the range of
// the ratings without outliers. An inferred scale starts at 1 or below even if the lowest rating
// never occurs. Returns InvalidArgument with IngestRemedy::kIgnoreCountsOrSetScale if the values
// are distributed like counts.
absl::StatusOr<InferredScale> InferRatingScale(const RatingHistogram& histogram,
                                               std::optional<RatingScale> configured_scale);

}  // namespace bridgerec
