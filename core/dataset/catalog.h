#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/id_dictionary.h"
#include "core/base/string_util.h"

namespace bridgerec {

// One row of a catalog.
struct CatalogItem {
  std::string title;
  std::string parent;      // The id of the product of which this is a variant, or empty.
  std::string categories;  // Joined by "|".
  bool available = true;
};

// Returns the categories in a `cell` such as "Rock|Pop" or "Music > Jazz", where each level is one
// category. The results point into `cell`.
std::vector<std::string_view> SplitCategories(std::string_view cell);

// Returns SplitCategories(cell), followed by their parts between commas and semicolons. Those may
// or may not be separators, and a private name must match either reading.
std::vector<std::string_view> ListPossibleCategories(std::string_view cell);

// Appends to `categories` each category of `cell` that it lacks.
void AddCategories(std::string_view cell, std::string& categories);

// The catalog rows of one domain, as they were given.
struct CatalogSection {
  IdDictionary ids;
  std::vector<CatalogItem> items;  // By index in `ids`.

  // Returns the row of `id`, after adding a default one if it is new. Adding invalidates the
  // result.
  CatalogItem& operator[](std::string_view id);
};

// Item metadata and availability, which are published independently of the model.
struct Catalog {
  // By domain name. The section with an empty name applies to every domain that has none.
  NameMap<CatalogSection> sections;
  // The domains and categories whose items must not appear in a reason.
  std::vector<std::string> private_names;

  // Returns true if `name` equals one of private_names after NormalizeName.
  bool IsPrivate(std::string_view name) const;

  // Returns the number of rows in all sections.
  size_t size() const;
};

}  // namespace bridgerec
