bridgerec_add_target(bridgerec_dataset STATIC
  SOURCES catalog.cc catalog.h catalog_view.cc catalog_view.h dataset.cc dataset.h domain.cc
          domain.h domain_stats.cc domain_stats.h event.cc event.h event_types.cc event_types.h
          item_index.h reindex.cc reindex.h variant_index.cc variant_index.h
  PUBLIC bridgerec_base absl::status
  PRIVATE absl::strings absl::time)
