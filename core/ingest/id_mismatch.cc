#include "core/ingest/id_mismatch.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include <absl/strings/ascii.h>

#include "core/base/id_dictionary.h"
#include "core/base/string_util.h"
#include "core/dataset/dataset.h"
#include "core/dataset/domain.h"
#include "core/dataset/event.h"

namespace bridgerec {
namespace {

constexpr size_t kMaxPatternSampleSize = 1000;

std::string ToLowercase(std::string_view id) {
  return absl::AsciiStrToLower({id.data(), id.size()});
}

std::string StripLeadingZeros(std::string_view id) {
  return std::string(id.substr(std::min(id.find_first_not_of('0'), id.size())));
}

std::string StripDecimalZero(std::string_view id) {
  return std::string(id.substr(0, id.size() - (id.ends_with(".0") ? 2 : 0)));
}

std::string ExtractNumber(std::string_view id) {
  std::string digits;
  std::ranges::copy_if(id, std::back_inserter(digits), absl::ascii_isdigit);
  return StripLeadingZeros(digits);
}

// A function that gives equal results for ids that differ only in `difference`.
struct IdNormalizer {
  IdDifference difference;
  std::string (*normalize)(std::string_view id);
};

constexpr std::array<IdNormalizer, 5> kIdNormalizers = {{
    {IdDifference::kLetterCase, ToLowercase},
    {IdDifference::kLeadingZeros, StripLeadingZeros},
    {IdDifference::kTrailingDecimalZero, StripDecimalZero},
    {IdDifference::kPunctuation, NormalizeName},
    {IdDifference::kPrefixOrSuffix, ExtractNumber},
}};

// `ids` must not be empty.
IdFormat InferIdFormat(std::span<const std::string_view> ids, bool include_example) {
  std::map<std::string, size_t> count_by_pattern;
  for (const std::string_view id : ids.first(std::min(ids.size(), kMaxPatternSampleSize))) {
    std::string pattern(id);
    for (char& c : pattern) c = absl::ascii_isdigit(c) ? '9' : absl::ascii_ispunct(c) ? c : 'A';
    ++count_by_pattern[pattern];
  }
  const auto most_frequent = std::ranges::max_element(
      count_by_pattern, {}, [](const auto& entry) { return entry.second; });
  IdFormat format{.pattern = most_frequent->first};
  if (include_example) format.example_id.emplace(ids[0]);
  return format;
}

// Returns how many of `ids` equal one of `other_ids`, and are not empty, after normalization.
size_t CountMatches(std::span<const std::string_view> ids,
                    std::span<const std::string_view> other_ids, const IdNormalizer& normalizer) {
  IdDictionary normalized_other_ids;
  for (const std::string_view id : other_ids) normalized_other_ids.Add(normalizer.normalize(id));
  return std::ranges::count_if(ids, [&](std::string_view id) {
    const std::string normalized_id = normalizer.normalize(id);
    return !normalized_id.empty() && normalized_other_ids.Find(normalized_id);
  });
}

}  // namespace

std::optional<IdMismatch> DiagnoseIdMismatch(const Dataset& dataset, const Domain& domain,
                                             bool show_user_ids) {
  std::vector<std::string_view> inside_ids;
  std::vector<std::string_view> outside_ids;
  for (uint32_t user_index = 0; user_index < dataset.histories.size(); ++user_index) {
    const History history = dataset.histories[user_index];
    const size_t inside_event_count = std::ranges::count_if(
        history, [&](const Event& event) { return domain.Contains(event.item_index); });
    if (inside_event_count == 0) outside_ids.push_back(dataset.user_ids[user_index]);
    if (inside_event_count == history.size()) inside_ids.push_back(dataset.user_ids[user_index]);
  }
  if (inside_ids.empty() || outside_ids.empty()) return std::nullopt;
  IdMismatch mismatch{.inside_format = InferIdFormat(inside_ids, show_user_ids),
                      .outside_format = InferIdFormat(outside_ids, show_user_ids)};
  for (const IdNormalizer& normalizer : kIdNormalizers) {
    const size_t match_count = CountMatches(inside_ids, outside_ids, normalizer);
    if (20 * match_count > std::min(inside_ids.size(), outside_ids.size())) {
      mismatch.difference = normalizer.difference;
      mismatch.match_count = match_count;
      break;
    }
  }
  return mismatch;
}

}  // namespace bridgerec
