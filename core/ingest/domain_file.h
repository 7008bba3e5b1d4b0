#pragma once

#include <string>

namespace bridgerec {

// An input file, and the domain of its rows.
struct DomainFile {
  std::string name;  // Of the domain. Empty if the file covers all domains.
  std::string path;
};

// Returns the value for `domain_name` in the NameMap `values`, or else the value for the empty
// name, or else null. The result points into `values`.
template <typename Map>
const Map::mapped_type* FindForDomain(const Map& values, const std::string& domain_name) {
  auto entry = values.find(domain_name);
  if (entry == values.end()) entry = values.find("");
  return entry == values.end() ? nullptr : &entry->second;
}

}  // namespace bridgerec
