#pragma once

#include <cstdint>
#include <span>

#include "core/association/baskets.h"
#include "core/base/thread_pool.h"
#include "core/model/item_rules.h"

namespace bridgerec {

// Returns the rules that attributions may cite, from the items of the source domains and of the
// target itself to the items of the target. Each has a lift above 1, and the support, confidence
// and lift that `bridgerec associations` reports. The elements of `baskets` must be items.
// Thread-safe.
ItemRules MineRules(const Baskets& baskets, uint32_t target_domain_index,
                    std::span<const uint32_t> source_domain_indexes, const ThreadPool& thread_pool);

}  // namespace bridgerec
