bridgerec_add_target(bridgerec_base STATIC
  SOURCES atomic_file_writer.cc atomic_file_writer.h batch_id_encoder.cc batch_id_encoder.h file.cc
          file.h hash.h huge_pages.h id_dictionary.cc id_dictionary.h number_format.cc
          number_format.h ragged.h status.cc status.h string_util.cc string_util.h thread_pool.cc
          thread_pool.h token_file.cc token_file.h
  PUBLIC absl::flat_hash_map absl::function_ref absl::status absl::statusor PkgConfig::xxhash
  PRIVATE absl::cord absl::flat_hash_set absl::hash absl::strings OpenMP::OpenMP_CXX
          PkgConfig::openblas simdjson::simdjson)
