bridgerec_add_target(bridgerec_synthetic STATIC
  SOURCES generator.cc generator.h item_names.cc item_names.h
  PUBLIC absl::status
  PRIVATE bridgerec_base absl::flat_hash_set)
