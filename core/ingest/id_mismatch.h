#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace bridgerec {

struct Dataset;
struct Domain;

// A difference in format that can give one user two ids.
enum class IdDifference : uint8_t {
  kLetterCase,
  kLeadingZeros,
  kTrailingDecimalZero,  // "17" and "17.0".
  kPunctuation,          // Or spaces.
  kPrefixOrSuffix,
};

// The format of a set of user ids.
struct IdFormat {
  std::string pattern;  // The most frequent one, with A for a letter and 9 for a digit.
  std::optional<std::string> example_id;
};

// How the ids of the users who are only in a domain differ from those of the users who are not in
// it.
struct IdMismatch {
  IdFormat inside_format;
  IdFormat outside_format;
  // The first difference that, if ignored, matches over 5% of the smaller set, and how many ids of
  // the domain then match.
  std::optional<IdDifference> difference;
  size_t match_count = 0;
};

// Compares the user ids of `domain` with those of the rest of `dataset`. The result has example ids
// only if `show_user_ids`. Returns nullopt if either set of users is empty.
std::optional<IdMismatch> DiagnoseIdMismatch(const Dataset& dataset, const Domain& domain,
                                             bool show_user_ids);

}  // namespace bridgerec
