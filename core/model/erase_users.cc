#include "core/model/erase_users.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/id_dictionary.h"
#include "core/base/ragged.h"
#include "core/dataset/dataset.h"
#include "core/dataset/domain.h"
#include "core/dataset/event.h"
#include "core/dataset/item_index.h"
#include "core/math/matrix.h"
#include "core/model/head.h"
#include "core/model/item_rules.h"
#include "core/model/model.h"
#include "core/model/neighbor_pool.h"
#include "core/retrieval/neighbor_index.h"

namespace bridgerec {
namespace {

// Subtracts 1 from the support_count of each rule whose two items both have a positive event in
// `history`.
void DecrementRuleSupport(History history, const Domain& target, ItemRules& rules) {
  std::vector<DomainItemIndex> target_items;
  for (const Event& event : history) {
    if (event.is_positive() && target.Contains(event.item_index))
      target_items.push_back(*target.ToDomainItemIndex(event.item_index));
  }
  std::ranges::sort(target_items);
  for (const Event& event : history) {
    if (!event.is_positive() || event.item_index.value() >= rules.by_antecedent.size()) continue;
    for (ItemRule& rule : rules.by_antecedent.MutableRow(event.item_index.value())) {
      if (rule.support_count > 0 && std::ranges::binary_search(target_items, rule.consequent))
        --rule.support_count;
    }
  }
}

// Returns the rows of `ragged` at `row_indexes`, in that order.
template <typename T>
Ragged<T> SelectRows(const Ragged<T>& ragged, std::span<const uint32_t> row_indexes) {
  Ragged<T> selected;
  selected.values.reserve(ragged.values.size());
  for (const uint32_t row_index : row_indexes) selected.AddRow(ragged[row_index]);
  return selected;
}

}  // namespace

size_t EraseUsers(Model& model, absl::FunctionRef<bool(std::string_view)> is_erased,
                  const ThreadPool& thread_pool) {
  Dataset& dataset = model.dataset;
  std::vector<uint32_t> kept_users;
  std::vector<uint32_t> new_user_indexes(dataset.user_ids.size(), kInvalidIndex);
  for (uint32_t user_index = 0; user_index < new_user_indexes.size(); ++user_index) {
    if (!is_erased(dataset.user_ids[user_index])) {
      new_user_indexes[user_index] = kept_users.size();
      kept_users.push_back(user_index);
      continue;
    }
    for (Head& head : model.heads) {
      if (NiptParameters* nipt = head.nipt()) {
        DecrementRuleSupport(dataset.histories[user_index], dataset.domains[head.domain_index],
                             nipt->rules);
      }
    }
  }
  if (kept_users.size() == new_user_indexes.size()) return 0;

  dataset.user_ids = IdDictionary(SelectRows(dataset.user_ids.ids(), kept_users));
  dataset.histories = SelectRows(dataset.histories, kept_users);
  for (Head& head : model.heads) {
    BaselineParameters* baseline = head.baseline();
    if (baseline != nullptr && baseline->user_factors.rows() > 0)
      baseline->user_factors = Matrix(baseline->user_factors(kept_users, Eigen::all));
  }
  std::vector<uint32_t>& neighbor_candidates = model.neighbor_pool.user_indexes;
  for (uint32_t& user_index : neighbor_candidates) user_index = new_user_indexes[user_index];
  if (std::erase(neighbor_candidates, kInvalidIndex) > 0) {
    model.neighbor_pool =
        NeighborPool::Build(neighbor_candidates, dataset.histories,
                            model.item_statistics.embeddings, NeighborIndex::BuildHnsw);
    model.PrecomputeNeighbors(thread_pool);
  } else {
    model.neighbors = SelectRows(model.neighbors, kept_users);
    for (uint32_t& user_index : model.neighbors.values) user_index = new_user_indexes[user_index];
  }
  return new_user_indexes.size() - kept_users.size();
}

}  // namespace bridgerec
