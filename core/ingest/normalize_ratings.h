#pragma once

#include <span>

#include <absl/status/status.h>

#include "core/dataset/domain.h"
#include "core/ingest/dataset_options.h"
#include "core/ingest/event_file.h"

namespace bridgerec {

// Sets the scale of each of `domains`, which contain the items of `file`, from
// options.rating_scales or by InferRatingScale, and maps the ratings of `file` to [0, 1]. Records
// placeholder ratings in file.report. Fails like InferRatingScale, and with InvalidArgument and
// IngestRemedy::kCheckRatingScale if domains that share items are given different scales, or if a
// rating is outside its scale and bad rows are not skipped.
absl::Status NormalizeRatings(const DatasetOptions& options, std::span<Domain> domains,
                              EventFile& file);

}  // namespace bridgerec
