#include "core/ingest/table/columns.h"

#include <algorithm>
#include <format>
#include <ranges>
#include <span>
#include <utility>

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include "core/base/status.h"
#include "core/base/string_util.h"
#include "core/ingest/table/remedy.h"

namespace bridgerec {
namespace {

constexpr std::array<std::string_view, kColumnCount> kColumnLabels = {
    "user",  "item",   "rating", "time",  "type",       "value",        "quantity", "status",
    "order", "domain", "rank",   "title", "categories", "availability", "parent"};

Schema::FieldAliases MakeUserAliases() {
  return {Column::kUser,
          {"user", "userid", "customerid", "customer", "reviewerid", "visitorid", "clientid",
           "memberid", "accountid", "buyerid", "shopperid", "custid", "uid", "username", "buyer"}};
}

// In Amazon's 2023 reviews, parent_asin is the product and asin is its size or color.
Schema::FieldAliases MakeItemAliases() {
  return {
      Column::kItem,
      {"item", "itemid", "productid", "sku", "movieid", "parentasin", "asin", "isbn", "articleid",
       "bookid", "stockcode", "productsku", "lineitemsku", "variantid", "iid", "product"}};
}

// Applies NormalizeName after removing the type suffix that RecBole writes, as in user_id:token.
std::string NormalizeHeaderName(std::string_view name) {
  for (const std::string_view suffix : {":token", ":float", ":token_seq", ":float_seq"}) {
    if (name.ends_with(suffix)) name.remove_suffix(suffix.size());
  }
  return NormalizeName(name);
}

// Returns the index of `name` in `names`, kUnmapped if it is absent, or an error if it occurs
// twice.
absl::StatusOr<int> FindColumnIndex(std::span<const std::string> names, std::string_view name) {
  const auto match = std::ranges::find(names, name);
  if (match == names.end()) return ColumnMapping::kUnmapped;
  if (std::ranges::count(names, name) > 1) {
    return InvalidArgumentError("two columns are named {}; rename one", QuoteForMessage(name));
  }
  return static_cast<int>(match - names.begin());
}

std::string FormatAvailableColumns(const ColumnMapping& mapping) {
  if (!mapping.has_header) {
    return std::format("the file has {} columns and no header", mapping.header_names.size());
  }
  const auto quoted_names = mapping.header_names | std::views::transform(QuoteForMessage) |
                            std::ranges::to<std::vector>();
  return "the file has " + JoinStrings(quoted_names, ", ");
}

// Returns a choice with a placeholder for each of `columns`, such as "user=...,item=...".
std::string FormatChoiceTemplate(std::span<const Column> columns) {
  std::vector<std::string> entries;
  entries.reserve(columns.size());
  for (const Column column : columns)
    entries.push_back(std::format("{}=...", GetColumnLabel(column)));
  return JoinStrings(entries, ",");
}

}  // namespace

std::string_view GetColumnLabel(Column column) {
  return kColumnLabels[static_cast<size_t>(column)];
}

absl::StatusOr<ColumnChoices> ParseColumnChoices(std::string_view text) {
  ColumnChoices choices;
  const std::vector<std::string> entries = absl::StrSplit(std::string(text), ',');
  for (const std::string& entry : entries) {
    const size_t equals_offset = entry.find('=');
    const std::string label = NormalizeName(entry.substr(0, equals_offset));
    const auto* match = std::ranges::find(kColumnLabels, label == "timestamp" ? "time" : label);
    if (equals_offset == std::string::npos || match == kColumnLabels.end()) {
      return InvalidArgumentError("write {} as FIELD=COLUMN, where FIELD is one of: {}",
                                  QuoteForMessage(entry), JoinStrings(kColumnLabels, ", "));
    }
    if (entry.substr(equals_offset) == "=0") {
      return InvalidArgumentError("{}: column positions start at 1", entry);
    }
    choices[static_cast<Column>(match - kColumnLabels.begin())] = entry.substr(equals_offset + 1);
  }
  return choices;
}

Schema Schema::ForEvents() {
  return {.kind = Kind::kEvents,
          .aliases = {MakeUserAliases(),
                      MakeItemAliases(),
                      {Column::kRating,
                       {"rating", "ratings", "stars", "overall", "starrating", "bookrating",
                        "userrating", "reviewrating", "reviewscore", "ratingvalue", "liked"}},
                      {Column::kTime,
                       {"timestamp", "unixreviewtime", "datetime", "date", "time", "eventtime",
                        "eventtimestamp", "createdat", "orderdate", "ordertime", "purchasedate",
                        "purchasedat", "invoicedate", "transactiondate", "reviewdate", "eventdate",
                        "unixtime", "ts"}},
                      {Column::kType,
                       {"eventtype", "event", "eventname", "interactiontype", "behaviortype",
                        "actiontype", "interaction", "behavior", "action", "type"}},
                      {Column::kValue, {"eventvalue"}},
                      {Column::kQuantity, {"quantity", "qty"}},
                      {Column::kStatus, {"orderstatus", "status", "financialstatus"}},
                      {Column::kOrder,
                       {"order", "orderid", "ordernumber", "transactionid", "basketid", "invoiceno",
                        "invoice"}},
                      {Column::kDomain, {"domain", "department", "dept"}},
                      {Column::kCategories,
                       {"category", "productcategory", "genre", "genres", "categories"}}},
          .required_columns = {Column::kUser, Column::kItem},
          .headerless_columns = {Column::kUser, Column::kItem, Column::kRating, Column::kTime}};
}

Schema Schema::ForCatalog() {
  FieldAliases item_aliases = MakeItemAliases();
  std::erase(item_aliases.names, "parentasin");
  item_aliases.names.insert(item_aliases.names.end() - 1, {"parentasin", "id"});
  return {.kind = Kind::kCatalog,
          .aliases = {item_aliases,
                      {Column::kTitle,
                       {"title", "name", "productname", "producttitle", "itemname", "booktitle",
                        "movietitle"}},
                      {Column::kCategories,
                       {"categories", "category", "genres", "genre", "producttype",
                        "productcategory", "tags"}},
                      {Column::kAvailability,
                       {"availability", "available", "isavailable", "instock", "stockstatus",
                        "stock", "stockquantity", "inventory", "active"}},
                      {Column::kParent,
                       {"parent", "parentid", "parentsku", "parentitem", "parentitemid",
                        "parentproductid", "itemgroupid", "groupid", "parentasin"}},
                      {Column::kDomain, {"domain", "department", "dept"}}},
          .required_columns = {Column::kItem}};
}

Schema Schema::ForList(const std::vector<Column>& columns, bool is_header_optional) {
  return {.kind = Kind::kList,
          .aliases = {MakeUserAliases(), MakeItemAliases(), {Column::kRank, {"rank", "position"}}},
          .required_columns = columns,
          .headerless_columns = is_header_optional ? columns : std::vector<Column>()};
}

absl::StatusOr<ColumnMapping> ColumnMapping::MatchHeader(std::vector<std::string> header_names,
                                                         const Schema& schema,
                                                         const ColumnChoices& choices) {
  ColumnMapping mapping;
  const auto normalized_names =
      header_names | std::views::transform(NormalizeHeaderName) | std::ranges::to<std::vector>();
  std::vector<std::string> unmapped_names = normalized_names;  // Empty once mapped.
  for (const auto& [column, choice] : choices) {
    if (choice.empty()) continue;
    int& index = mapping.column_index(column);
    if (size_t position = 0; absl::SimpleAtoi(choice, &position)) {
      index = position <= header_names.size() ? static_cast<int>(position) - 1 : kUnmapped;
    } else {
      ASSIGN_OR_RETURN(index, FindColumnIndex(normalized_names, NormalizeHeaderName(choice)));
    }
    if (index >= 0) unmapped_names[index].clear();
  }
  for (const auto& [column, aliases] : schema.aliases) {
    int& index = mapping.column_index(column);
    for (size_t i = 0; i < aliases.size() && index < 0 && !choices.contains(column); ++i) {
      ASSIGN_OR_RETURN(index, FindColumnIndex(unmapped_names, aliases[i]));
    }
    if (index >= 0) unmapped_names[index].clear();
  }
  mapping.header_names = std::move(header_names);
  return mapping;
}

std::optional<Column> ColumnMapping::FindMissingColumn(const Schema& schema,
                                                       const ColumnChoices& choices) const {
  for (const auto& [column, choice] : choices) {
    if (!choice.empty() && !Has(column)) return column;
  }
  for (const Column column : schema.required_columns) {
    if (!Has(column)) return column;
  }
  return std::nullopt;
}

absl::Status ColumnMapping::CheckComplete(const Schema& schema,
                                          const ColumnChoices& choices) const {
  const std::optional<Column> missing_column = FindMissingColumn(schema, choices);
  if (!missing_column) return absl::OkStatus();
  const std::string_view label = GetColumnLabel(*missing_column);
  const std::string available_columns = FormatAvailableColumns(*this);
  const bool is_catalog = schema.kind == Schema::Kind::kCatalog;
  if (const auto choice = choices.find(*missing_column); choice != choices.end()) {
    const std::string entry = std::format("{}={}", label, choice->second);
    absl::Status error =
        InvalidArgumentError("{}: there is no such column; {}", entry, available_columns);
    if (schema.kind == Schema::Kind::kList) return error;
    return WithRemedy(std::move(error),
                      is_catalog ? ColumnRemedy::kCorrectCatalogColumnChoice
                                 : ColumnRemedy::kCorrectEventColumnChoice,
                      entry);
  }
  const std::string cause = std::format("no column is named {}; {}", label, available_columns);
  if (schema.kind == Schema::Kind::kList)
    return InvalidArgumentError("{}. Add or rename it", cause);
  return WithRemedy(
      absl::InvalidArgumentError(cause),
      is_catalog ? ColumnRemedy::kChooseCatalogColumns : ColumnRemedy::kChooseEventColumns,
      FormatChoiceTemplate(schema.required_columns));
}

}  // namespace bridgerec
