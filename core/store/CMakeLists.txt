bridgerec_add_target(bridgerec_store STATIC
  SOURCES activation.cc activation.h array_file.cc array_file.h catalog_checks.cc catalog_checks.h
          catalog_store.cc catalog_store.h erasure.cc erasure.h manifest.cc manifest.h
          model_arrays.cc model_arrays.h publish.cc publish.h remedy.h store.cc store.h
          user_tombstones.cc user_tombstones.h version.cc version.h version_database.cc
          version_database.h version_info.cc version_info.h writer.cc writer.h
  PUBLIC bridgerec_base bridgerec_dataset bridgerec_model bridgerec_store_proto absl::flat_hash_set
         absl::function_ref absl::status absl::statusor
  PRIVATE bridgerec_math bridgerec_retrieval absl::strings absl::time OpenSSL::Crypto
          PkgConfig::regex RocksDB::rocksdb-shared)
