#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/id_dictionary.h"
#include "core/base/ragged.h"
#include "core/dataset/domain.h"
#include "core/dataset/event.h"
#include "core/dataset/event_types.h"

namespace bridgerec {

inline constexpr size_t kMaxDomains = 1000;

// The input of training: domains, users and their events. Const methods are thread-safe.
struct Dataset {
  std::vector<Domain> domains;
  IdDictionary user_ids;
  Ragged<Event> histories;  // A History for each user index.
  EventTypes event_types;

  // Returns the number of distinct items, which is one more than the highest ItemIndex. Takes time
  // linear in the number of domains.
  size_t item_count() const;

  // Returns the first domain that contains `item_index`, which must be less than item_count().
  const Domain& GetDomainOfItem(ItemIndex item_index) const;

  // Returns the domain called `name` in any letter case, or null if there is none.
  const Domain* FindDomain(std::string_view name) const;

  // Returns the index of `domain`, which must be an element of `domains`.
  uint32_t GetDomainIndex(const Domain& domain) const {
    return static_cast<uint32_t>(&domain - domains.data());
  }

  // Returns a mask by ItemIndex that is true for the items of the domains at `domain_indexes`.
  std::vector<bool> BuildItemMask(std::span<const uint32_t> domain_indexes) const;
};

}  // namespace bridgerec
