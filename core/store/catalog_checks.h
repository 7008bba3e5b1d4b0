#pragma once

#include <absl/status/status.h>

namespace bridgerec {

struct Catalog;
struct Dataset;

// Returns FailedPrecondition with a StoreRemedy if `new_catalog` looks truncated or matches no item
// of `dataset`. It looks truncated if its rows, or the items that it lists of one domain, exceed
// the shrink threshold against `old_catalog`. A domain's first catalog is compared with all of the
// domain's items if `has_live_version`, and otherwise needs only one match. Also fails like
// CatalogView::CheckUnambiguous.
absl::Status CheckCatalogCoverage(const Catalog& old_catalog, const Catalog& new_catalog,
                                  const Dataset& dataset, bool has_live_version);

// Checks that each private name of `new_catalog` is one of its categories or a domain of `dataset`,
// because a misspelled name would hide nothing. Returns InvalidArgument for an unmatched name that
// is not private in `old_catalog`, and FailedPrecondition for one that was a category there. Both
// carry a StoreRemedy.
absl::Status CheckPrivateNames(const Catalog& old_catalog, const Catalog& new_catalog,
                               const Dataset& dataset);

}  // namespace bridgerec
