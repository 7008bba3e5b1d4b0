bridgerec_add_target(bridgerec_association STATIC
  SOURCES apriori.cc apriori.h baskets.cc baskets.h cooccurrence_counter.h remedy.h rules.cc
          rules.h
  PUBLIC bridgerec_base bridgerec_dataset absl::function_ref absl::statusor
  PRIVATE absl::flat_hash_map)
