#include "core/ingest/catalog_file.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <format>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <absl/functional/function_ref.h>
#include <absl/status/status.h>
#include <re2/re2.h>

#include "core/base/id_dictionary.h"
#include "core/base/status.h"
#include "core/base/string_util.h"
#include "core/dataset/catalog_view.h"
#include "core/dataset/dataset.h"
#include "core/ingest/table/cell_values.h"
#include "core/ingest/table/columns.h"
#include "core/ingest/table/row.h"

namespace bridgerec {
namespace {

constexpr size_t kMaxTitleBytes = 2048;
constexpr size_t kMaxCategoryCount = 256;

// The fields that the rows of one file give for an item. An empty field is not given.
struct ItemPatch {
  CatalogItem item;  // Its `available` is unused.
  std::optional<bool> available;
};

struct SectionPatch {
  IdDictionary ids;
  std::vector<ItemPatch> items;  // By index in `ids`.
};

// Returns nullopt if the cell is missing.
absl::StatusOr<std::optional<bool>> ReadAvailability(const Row& row) {
  static constexpr std::array<std::string_view, 10> kAvailableValues = {
      "instock",   "available",           "active",   "published", "preorder", "onbackorder",
      "backorder", "limitedavailability", "lowstock", "enabled"};
  static constexpr std::array<std::string_view, 10> kUnavailableValues = {
      "outofstock", "unavailable", "notavailable", "soldout",   "discontinued",
      "inactive",   "draft",       "archived",     "withdrawn", "disabled"};
  const std::string_view cell = row[Column::kAvailability];
  if (IsMissing(cell)) return std::nullopt;
  if (const std::optional<double> stock_count = ParseNumber(cell)) return *stock_count > 0;
  static const RE2 grouped_digits(R"([1-9]\d{0,2}([\pZ,.']\d{3})+([.,]\d+)?)");
  if (RE2::FullMatch({cell.data(), cell.size()}, grouped_digits)) return true;
  // schema.org's values are URLs whose last segment is the value.
  const std::string value =
      NormalizeName(cell.starts_with("http") ? cell.substr(cell.rfind('/') + 1) : cell);
  if (std::ranges::contains(kAvailableValues, value)) return true;
  if (std::ranges::contains(kUnavailableValues, value)) return false;
  if (const std::optional<bool> available = ParseBool(value)) return available;
  return row.MakeError(Column::kAvailability,
                       "is neither a count nor a word such as true, false, in stock or sold out");
}

// Merges `row` into the patch of each of its domains. A nonempty `file_domain_name` overrides them.
absl::Status AddRow(const Row& row, const std::string& file_domain_name,
                    NameMap<SectionPatch>& patch_by_domain) {
  ASSIGN_OR_RETURN(const std::string_view id, row.ReadId(Column::kItem));
  if (id.empty()) return row.MakeError(Column::kItem, "is missing");
  ASSIGN_OR_RETURN(const std::string_view parent, row.ReadId(Column::kParent));
  ASSIGN_OR_RETURN(const std::string_view domain_cell, row.ReadId(Column::kDomain));
  ASSIGN_OR_RETURN(const std::string title, row.ReadText(Column::kTitle));
  ASSIGN_OR_RETURN(std::string categories, row.ReadText(Column::kCategories));
  if (!categories.empty() && NormalizeName(row.GetHeaderName(Column::kCategories)) == "tags") {
    std::ranges::replace(categories, ',', '|');
  }
  ASSIGN_OR_RETURN(const std::optional<bool> available, ReadAvailability(row));
  if (title.size() > kMaxTitleBytes) {
    return row.MakeError(Column::kTitle, std::format("is longer than {} bytes", kMaxTitleBytes));
  }
  if (SplitCategories(categories).size() > kMaxCategoryCount) {
    return row.MakeError(Column::kCategories,
                         std::format("has over {} entries", kMaxCategoryCount));
  }

  std::vector<std::string_view> domain_names = SplitCategories(domain_cell);
  if (!file_domain_name.empty() || IsMissing(domain_cell) || domain_names.empty()) {
    domain_names = {file_domain_name};
  }
  for (const std::string_view domain_name : domain_names) {
    SectionPatch& section = patch_by_domain[std::string(domain_name)];
    const uint32_t row_index = section.ids.Add(id);
    section.items.resize(section.ids.size());
    ItemPatch& patch = section.items[row_index];
    if (!title.empty() && title != "\\N" && title != "NULL") patch.item.title = title;
    if (!IsMissing(parent) && parent != id && parent != "0") patch.item.parent = parent;
    if (!IsMissing(categories)) AddCategories(categories, patch.item.categories);
    if (available) patch.available = *available || patch.available.value_or(false);
  }
  if (patch_by_domain.size() <= kMaxDomains) return absl::OkStatus();
  return absl::OutOfRangeError(std::format("the limit is {} domains", kMaxDomains));
}

void ApplyPatch(const ItemPatch& patch, CatalogItem& item) {
  for (const auto field : {&CatalogItem::title, &CatalogItem::parent, &CatalogItem::categories}) {
    if (!(patch.item.*field).empty()) item.*field = patch.item.*field;
  }
  item.available = patch.available.value_or(item.available);
}

using SectionSelector = absl::FunctionRef<absl::StatusOr<CatalogSection*>(
    const std::string& domain_name, std::string_view id)>;

// Reads all of `file`, and then applies each item's patch in the section that `select_section`
// gives.
absl::StatusOr<CatalogFileReport> ApplyCatalogFile(const DomainFile& file,
                                                   const TableOptions& options,
                                                   SectionSelector select_section) {
  NameMap<SectionPatch> patch_by_domain;
  CatalogFileReport report{.path = file.path};
  const auto add_row = [&](const Row& row) {
    absl::Status status = AddRow(row, file.name, patch_by_domain);
    report.row_count += status.ok() ? 1 : 0;
    return status;
  };
  ASSIGN_OR_RETURN(report.table, ReadTable(file.path, Schema::ForCatalog(), options, add_row));
  for (const auto& [domain_name, patch] : patch_by_domain) {
    for (uint32_t row_index = 0; row_index < patch.items.size(); ++row_index) {
      const std::string_view id = patch.ids[row_index];
      const absl::StatusOr<CatalogSection*> section = select_section(domain_name, id);
      if (!section.ok()) return AnnotateStatus(file.path, section.status());
      ApplyPatch(patch.items[row_index], (**section)[id]);
    }
  }
  return report;
}

// Returns the existing section that applies to the item `id`. `domain_name` is empty if unknown.
absl::StatusOr<CatalogSection*> FindSectionToUpdate(Catalog& catalog,
                                                    const std::string& domain_name,
                                                    std::string_view id) {
  NameMap<CatalogSection>& sections = catalog.sections;
  if (!domain_name.empty()) {
    for (const std::string& name : {domain_name, std::string()}) {
      if (sections.contains(name)) return &sections[name];
    }
    return InvalidArgumentError(
        "{} has no catalog to update; first publish one that lists every item", domain_name);
  }
  std::vector<CatalogSection*> matching_sections;
  for (auto& entry : sections) {
    if (entry.second.ids.Find(id)) matching_sections.push_back(&entry.second);
  }
  if (matching_sections.size() == 1) return matching_sections[0];
  if (matching_sections.empty() && (sections.size() == 1 || sections.contains(""))) {
    return &sections.begin()->second;
  }
  if (sections.empty()) {
    return InvalidArgumentError(
        "there is no catalog to update; first publish one that lists every item");
  }
  return WithRemedy(
      InvalidArgumentError("item {} could be in several domains", QuoteForMessage(id)),
      CatalogRemedy::kNameDomain);
}

}  // namespace

absl::StatusOr<CatalogFileReport> ReadCatalogFile(const DomainFile& file,
                                                  const TableOptions& options, Catalog& catalog) {
  const auto select_section = [&](const std::string& domain_name, std::string_view) {
    return &catalog.sections[domain_name];
  };
  ASSIGN_OR_RETURN(CatalogFileReport report, ApplyCatalogFile(file, options, select_section));
  if (report.row_count == 0) return InvalidArgumentError("{}: no row has an item", file.path);
  return report;
}

absl::StatusOr<CatalogFileReport> UpdateCatalog(const DomainFile& file, const TableOptions& options,
                                                Catalog& catalog) {
  return ApplyCatalogFile(file, options, [&](const std::string& domain_name, std::string_view id) {
    return FindSectionToUpdate(catalog, domain_name, id);
  });
}

void ReplaceSections(const Catalog& replacement, std::span<const DomainFile> files,
                     Catalog& catalog) {
  if (std::ranges::contains(files, "", &DomainFile::name)) catalog.sections.clear();
  for (const auto& [name, section] : replacement.sections) catalog.sections[name] = section;
}

}  // namespace bridgerec
