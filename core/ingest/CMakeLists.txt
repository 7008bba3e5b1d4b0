bridgerec_add_target(bridgerec_ingest STATIC
  SOURCES catalog_file.cc catalog_file.h dataset_options.h date_order.cc date_order.h domain_file.h
          event_file.cc event_file.h event_type_counter.cc event_type_counter.h id_mismatch.cc
          id_mismatch.h ingest_report.h item_domains.cc item_domains.h load_dataset.cc
          load_dataset.h normalize_ratings.cc normalize_ratings.h outlier_users.cc outlier_users.h
          remedy.h scale_inference.cc scale_inference.h
  PUBLIC bridgerec_base bridgerec_dataset bridgerec_ingest_table absl::status absl::statusor
  PRIVATE absl::flat_hash_set absl::function_ref absl::strings PkgConfig::regex)
