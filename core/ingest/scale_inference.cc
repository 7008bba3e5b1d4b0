#include "core/ingest/scale_inference.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "core/base/number_format.h"
#include "core/base/status.h"
#include "core/ingest/remedy.h"

namespace bridgerec {
namespace {

struct HistogramBin {
  float rating;
  size_t count;
};

// In ascending order of rating.
using HistogramBins = std::span<const HistogramBin>;

size_t SumCounts(HistogramBins bins) {
  size_t total_count = 0;
  for (const HistogramBin& bin : bins) total_count += bin.count;
  return total_count;
}

// Removes the bins at either end that are rare, and whose gap to the other bins exceeds both the
// range of those and 4.
HistogramBins RemoveOutliers(HistogramBins bins) {
  const size_t total_count = SumCounts(bins);
  const size_t max_tail_count = total_count < 20 ? 0 : std::max<size_t>(total_count / 100, 1);
  size_t low = 0;
  size_t high = bins.size() - 1;
  for (size_t count = bins[low].count; count <= max_tail_count; count += bins[low].count) ++low;
  for (size_t count = bins[high].count; count <= max_tail_count; count += bins[high].count) --high;
  const auto is_near_next_bin = [&](size_t bin_index) {
    return bins[bin_index + 1].rating - bins[bin_index].rating <=
           std::max(bins[high].rating - bins[low].rating, 4.0F);
  };
  while (low > 0 && is_near_next_bin(low - 1)) --low;
  while (high + 1 < bins.size() && is_near_next_bin(high)) ++high;
  return bins.subspan(low, high - low + 1);
}

// Returns true if the first bin means "unrated". Users seldom give the lowest ratings, so that
// holds for a 0 that is more frequent than the next two bins together, and for a -1 where there is
// no 0.
bool StartsWithPlaceholder(HistogramBins bins) {
  return bins.size() > 3 && bins.back().rating >= 5 &&
         ((bins[0].rating == 0 && bins[0].count > bins[1].count + bins[2].count) ||
          (bins[0].rating == -1 && bins[1].rating > 0));
}

}  // namespace

absl::StatusOr<InferredScale> InferRatingScale(const RatingHistogram& histogram,
                                               std::optional<RatingScale> configured_scale) {
  if (histogram.empty()) return InferredScale{};
  if (configured_scale) return InferredScale{configured_scale, configured_scale->low > 0};
  std::vector<HistogramBin> all_bins;
  all_bins.reserve(histogram.size());
  for (const auto& [rating, count] : histogram) all_bins.push_back({rating, count});
  HistogramBins bins = RemoveOutliers(all_bins);

  InferredScale inferred{.has_placeholders = StartsWithPlaceholder(bins)};
  if (inferred.has_placeholders) bins = bins.subspan(1);
  const float low = bins.front().rating;
  const float high = bins.back().rating;
  const size_t total_count = SumCounts(bins);
  if (bins.size() > 2 && low == 1 && total_count >= 100 && 2 * bins[0].count > total_count) {
    return WithRemedy(InvalidArgumentError("most ratings are 1, as counts would be"),
                      IngestRemedy::kIgnoreCountsOrSetScale, "1:" + FormatShortestDecimal(high));
  }
  inferred.scale = {std::min(low, high <= 1 && low < high ? 0.0F : 1.0F), high};
  return inferred;
}

}  // namespace bridgerec
