bridgerec_add_target(bridgerec_model STATIC
  SOURCES attribution.h best_seller_scorer.cc best_seller_scorer.h cooccurrence_model.cc
          cooccurrence_model.h erase_users.cc erase_users.h forward_pass.cc forward_pass.h head.cc
          head.h inner_product_scorer.cc inner_product_scorer.h item_rules.h model.cc model.h
          neighbor_pool.cc neighbor_pool.h network.cc network.h nipt_attribution.cc
          nipt_attribution.h nipt_scorer.cc nipt_scorer.h rating_head.h scorer.cc scorer.h
          supplementing.cc supplementing.h user_factor_scorer.cc user_factor_scorer.h warm_start.h
  PUBLIC bridgerec_base bridgerec_dataset bridgerec_features bridgerec_math bridgerec_retrieval
         absl::function_ref
  PRIVATE hwy::hwy_contrib)
