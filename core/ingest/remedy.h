#pragma once

#include <cstdint>

namespace bridgerec {

// The remedies that errors of this library carry, besides CatalogRemedy and those of
// table/remedy.h. There is no argument unless one is stated.
enum class IngestRemedy : uint8_t {
  kSetEventWeights,           // Give each event type a weight, or unmap the type column.
  kProvideItemDomains,        // Choose a domain column, or add a catalog that has the domains.
  kSelectDomains,             // Set DatasetOptions::domain_names.
  kChooseUserAndItemColumns,  // Choose the user and item columns by position.
  kCheckRatingScale,          // Set or correct DatasetOptions::rating_scales.
  // Unmap the rating column if it holds counts, or else set the scale. The argument is the observed
  // scale, such as "1:5".
  kIgnoreCountsOrSetScale,
};

}  // namespace bridgerec
