#include "core/train/baselines/baseline_task.h"

#include <array>

namespace bridgerec {

Factors BaselineTask::FactorizeSources(FactorizationOptions factorization_options) const {
  return FactorizeRatings(dataset, source_domains, factorization_options, options, thread_pool);
}

Factors BaselineTask::FactorizeTarget(FactorizationOptions factorization_options) const {
  return FactorizeRatings(dataset, std::array{&target}, factorization_options, options,
                          thread_pool);
}

BaselineTask MakeBaselineTask(const Dataset& dataset, const Domain& target,
                              const TrainOptions& options, const ThreadPool& thread_pool,
                              Progress& progress) {
  BaselineTask task{dataset, target, options, thread_pool, progress};
  std::vector<uint32_t> source_domain_indexes;
  for (const Domain& domain : dataset.domains) {
    if (&domain == &target || !options.AllowsSource(domain.name)) continue;
    task.source_domains.push_back(&domain);
    source_domain_indexes.push_back(dataset.GetDomainIndex(domain));
  }
  const std::vector<bool> source_item_mask = dataset.BuildItemMask(source_domain_indexes);
  for (uint32_t user_index = 0; user_index < dataset.histories.size(); ++user_index) {
    for (const Event& event : dataset.histories[user_index]) {
      if (!event.is_rated()) continue;
      const Event rating{event.item_index, event.rating, event.time};
      if (target.Contains(event.item_index)) {
        task.target_ratings.values.push_back(rating);
      } else if (source_item_mask[event.item_index.value()]) {
        task.source_ratings.values.push_back(rating);
      }
    }
    task.source_ratings.EndRow();
    task.target_ratings.EndRow();
    if (!task.source_ratings[user_index].empty() && !task.target_ratings[user_index].empty())
      task.shared_users.push_back(user_index);
  }
  return task;
}

}  // namespace bridgerec
