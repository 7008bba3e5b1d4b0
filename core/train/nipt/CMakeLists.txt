bridgerec_add_target(bridgerec_train_nipt STATIC
  SOURCES backward.cc backward.h compress.cc compress.h count_item_statistics.cc
          count_item_statistics.h cross_fit.cc cross_fit.h embedding.cc embedding.h export_head.cc
          export_head.h fit_bridge.cc fit_bridge.h fit_cooccurrence.cc fit_cooccurrence.h
          fit_head.cc fit_head.h fit_offsets.cc fit_offsets.h fit_rating.cc fit_rating.h
          fit_warm_start.cc fit_warm_start.h fitted_head.h fold.cc fold.h holdout_policy.h
          hyperparameters.h item_features.cc item_features.h item_sampler.cc item_sampler.h
          mapped_users.cc mapped_users.h mine_cooccurrences.cc mine_cooccurrences.h mine_rules.cc
          mine_rules.h neighbor_candidates.cc neighbor_candidates.h network_init.cc network_init.h
          nipt.cc nipt.h ranking_loss.cc ranking_loss.h rating_biases.cc rating_biases.h
          record_hyperparameters.cc record_hyperparameters.h stage_costs.cc stage_costs.h
          train_context.h trend.cc trend.h validate.cc validate.h
  PUBLIC bridgerec_association bridgerec_base bridgerec_dataset bridgerec_features bridgerec_math
         bridgerec_metrics bridgerec_model bridgerec_retrieval bridgerec_store_proto
         bridgerec_train_common absl::function_ref absl::status absl::statusor
  PRIVATE bridgerec_train_source_selection Eigen3::Eigen)
