#include "core/ingest/item_domains.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include <absl/status/statusor.h>

#include "core/base/id_dictionary.h"
#include "core/base/status.h"
#include "core/dataset/catalog.h"
#include "core/dataset/domain.h"
#include "core/dataset/event.h"
#include "core/dataset/item_index.h"
#include "core/ingest/domain_file.h"
#include "core/ingest/ingest_report.h"
#include "core/ingest/remedy.h"
#include "core/ingest/table/columns.h"

namespace bridgerec {
namespace {

constexpr size_t kMaxListedDomainCount = 40;

// The products of one file: its items after variants are merged.
struct FileProducts {
  IdDictionary ids;
  std::vector<uint32_t> index_by_item;  // By the file's ItemIndex: the index in `ids`.
};

// The indexes in FileProducts::ids of each domain's products, possibly with duplicates.
using ProductsByDomain = NameMap<std::vector<uint32_t>>;

// Returns the id of the product of which `item_id` is a variant, or `item_id` if it is unknown.
// Searches every section if `domain_name` is empty.
std::string_view FindProductId(const NameMap<VariantIndex>& catalog_sections,
                               const std::string& domain_name, std::string_view item_id) {
  for (const auto& [name, section] : catalog_sections) {
    if (!domain_name.empty() && &section != FindForDomain(catalog_sections, domain_name)) continue;
    if (const auto product_index = section.FindProduct(item_id)) {
      return section.products().ids[*product_index];
    }
  }
  return item_id;
}

FileProducts MergeVariants(const NameMap<VariantIndex>& catalog_sections,
                           const std::string& domain_name, const IdDictionary& item_ids) {
  FileProducts products;
  products.index_by_item.resize(item_ids.size());
  for (uint32_t i = 0; i < item_ids.size(); ++i) {
    products.index_by_item[i] =
        products.ids.Add(FindProductId(catalog_sections, domain_name, item_ids[i]));
  }
  return products;
}

// Groups by section name, or by category if the only section is the unnamed one.
ProductsByDomain GroupByCatalog(const NameMap<VariantIndex>& catalog_sections,
                                const IdDictionary& product_ids) {
  ProductsByDomain products_by_domain;
  for (const auto& [name, section] : catalog_sections) {
    for (uint32_t product_index = 0; product_index < product_ids.size(); ++product_index) {
      const CatalogItem* item = section.FindItem(product_ids[product_index]);
      if (item == nullptr) continue;
      if (!name.empty()) {
        products_by_domain[name].push_back(product_index);
      } else if (catalog_sections.size() == 1) {
        for (const std::string_view category : SplitCategories(item->categories)) {
          products_by_domain[std::string(category)].push_back(product_index);
        }
      }
    }
  }
  return products_by_domain;
}

// Unmaps the category column of `file` if the catalog is used in its place.
absl::StatusOr<ProductsByDomain> GroupByDomain(const NameMap<VariantIndex>& catalog_sections,
                                               const FileProducts& products, EventFile& file) {
  ColumnMapping& mapping = file.report.table.column_mapping;
  ProductsByDomain products_by_domain = mapping.Has(Column::kDomain)
                                            ? ProductsByDomain()
                                            : GroupByCatalog(catalog_sections, products.ids);
  if (!products_by_domain.empty()) {
    mapping.Unmap(Column::kCategories);
    return products_by_domain;
  }
  for (const auto& [item_index, cell_index] : file.item_domain_cells) {
    for (const std::string_view name : SplitCategories(file.domain_cells[cell_index])) {
      products_by_domain[std::string(name)].push_back(products.index_by_item[item_index.value()]);
    }
  }
  if (!products_by_domain.empty()) return products_by_domain;
  return WithRemedy(InvalidArgumentError("no column or catalog gives the domain of an item"),
                    IngestRemedy::kProvideItemDomains);
}

absl::Status MakeUnknownDomainError(const std::string& name,
                                    const ProductsByDomain& products_by_domain) {
  std::vector<std::string> quoted_names;
  for (const auto& entry : products_by_domain) {
    if (quoted_names.size() < kMaxListedDomainCount)
      quoted_names.push_back(QuoteForMessage(entry.first));
  }
  return InvalidArgumentError("there is no domain {}; there are {}{}", QuoteForMessage(name),
                              JoinStrings(quoted_names, ", "),
                              quoted_names.size() < products_by_domain.size() ? ", ..." : "");
}

// Keeps only `selected_names`, in their letter case, unless there are none.
absl::Status SelectDomains(std::span<const std::string> selected_names,
                           ProductsByDomain& products_by_domain) {
  for (const std::string& name : selected_names) {
    auto node = products_by_domain.extract(name);
    if (!node) return MakeUnknownDomainError(name, products_by_domain);
    node.key() = name;
    products_by_domain.insert(std::move(node));
  }
  std::erase_if(products_by_domain, [&](const auto& entry) {
    return !selected_names.empty() && !std::ranges::contains(selected_names, entry.first);
  });
  if (products_by_domain.size() <= kMaxDomains) return absl::OkStatus();
  return WithRemedy(InvalidArgumentError("there are {} domains and the limit is {}",
                                         products_by_domain.size(), kMaxDomains),
                    IngestRemedy::kSelectDomains);
}

}  // namespace

absl::Status AssignItemsToDomains(const std::string& file_domain_name,
                                  std::span<const std::string> selected_domain_names,
                                  const NameMap<VariantIndex>& catalog_sections, EventFile& file,
                                  Dataset& dataset) {
  const FileProducts products = MergeVariants(catalog_sections, file_domain_name, file.item_ids);
  ProductsByDomain products_by_domain;
  if (file_domain_name.empty()) {
    ASSIGN_OR_RETURN(products_by_domain, GroupByDomain(catalog_sections, products, file));
    RETURN_IF_ERROR(SelectDomains(selected_domain_names, products_by_domain));
  } else {
    products_by_domain[file_domain_name] = products.index_by_item;
  }

  const auto item_index_offset = static_cast<uint32_t>(dataset.item_count());
  std::vector<bool> has_domain(products.ids.size());
  for (const auto& [name, product_indexes] : products_by_domain) {
    Domain& domain = dataset.domains.emplace_back(Domain{name});
    std::vector<ItemIndex> item_indexes;
    for (const uint32_t product_index : product_indexes) {
      const bool is_new = domain.item_ids.Add(products.ids[product_index]) == item_indexes.size();
      if (is_new) item_indexes.emplace_back(item_index_offset + product_index);
      has_domain[product_index] = true;
    }
    domain.index_map = ItemIndexMap(std::move(item_indexes));
  }
  const DropReason reason = selected_domain_names.empty() ? DropReason::kItemWithoutDomain
                                                          : DropReason::kUnselectedDomain;
  file.FilterEvents(reason, [&](Event& event) -> bool {
    const uint32_t product_index = products.index_by_item[event.item_index.value()];
    event.item_index = ItemIndex(item_index_offset + product_index);
    return has_domain[product_index];
  });
  return absl::OkStatus();
}

}  // namespace bridgerec
