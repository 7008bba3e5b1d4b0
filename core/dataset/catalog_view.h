#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/status.h>

#include "core/dataset/catalog.h"
#include "core/dataset/dataset.h"
#include "core/dataset/variant_index.h"

namespace bridgerec {

// The remedies that errors of this library carry.
enum class CatalogRemedy : uint8_t {
  kNameDomain,  // Name the domain of each catalog file, or add a domain column.
};

// How well a catalog covers one domain.
struct CatalogCoverage {
  std::string domain_name;
  size_t item_count = 0;         // Items with events.
  size_t missing_count = 0;      // Those of them that the catalog lacks.
  size_t unavailable_count = 0;  // Those of them that it lists as unavailable.
  size_t cold_item_count = 0;    // Products without events.
};

// Assigns the sections of a catalog to the domains of a dataset. Both must outlive it, and each
// `domain` argument must be one of the dataset's. Immutable, so thread-safe.
class CatalogView {
 public:
  // `sections` is the result of GroupVariants.
  CatalogView(NameMap<VariantIndex> sections, const Dataset& dataset);
  CatalogView(const Catalog& catalog, const Dataset& dataset)
      : CatalogView(GroupVariants(catalog), dataset) {}

  // Returns the section that applies to `domain`, or null if it has no catalog.
  const VariantIndex* FindSection(const Domain& domain) const {
    return section_by_domain_[dataset_.GetDomainIndex(domain)];
  }

  // Returns the ids of the products of `domain` that have no events, valid as long as this view.
  std::vector<std::string_view> ListColdItems(const Domain& domain) const;

  // Returns InvalidArgument with CatalogRemedy::kNameDomain if over a fifth of a domain's ids in
  // the unnamed section also identify different items of another domain.
  absl::Status CheckUnambiguous() const;

  // Returns the coverage of each domain that has a catalog, in domain order.
  std::vector<CatalogCoverage> ComputeCoverage() const;

 private:
  const Dataset& dataset_;
  NameMap<VariantIndex> sections_;
  std::vector<const VariantIndex*> section_by_domain_;
};

}  // namespace bridgerec
