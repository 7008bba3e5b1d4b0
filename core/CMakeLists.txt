add_library(bridgerec_base workers.cc)
# Eigen is built for any processor, so its products go to OpenBLAS, which chooses at run time.
target_compile_definitions(bridgerec_base PUBLIC EIGEN_USE_BLAS EIGEN_DONT_PARALLELIZE)
target_link_libraries(
  bridgerec_base
  PUBLIC absl::flat_hash_map absl::flat_hash_set absl::function_ref absl::statusor absl::strings
         absl::time Eigen3::Eigen fmt::fmt OpenMP::OpenMP_CXX PkgConfig::openblas PkgConfig::xxhash)
target_precompile_headers(bridgerec_base PRIVATE precompiled.h)

# One library a folder; each links only folders listed before it.
folder_library(data data
  PUBLIC bridgerec_base
  PRIVATE ICU::uc LibArchive::LibArchive PkgConfig::regex simdjson::simdjson ZLIB::ZLIB ${CSV_LIBRARY})
folder_library(association association PUBLIC bridgerec_data)
folder_library(retrieval retrieval PUBLIC bridgerec_data PRIVATE faiss hwy::hwy)
folder_library(model model PUBLIC bridgerec_retrieval PRIVATE hwy::hwy_contrib)
folder_library(store store
  PUBLIC bridgerec_model bridgerec_proto
  PRIVATE OpenSSL::Crypto PkgConfig::regex RocksDB::rocksdb-shared)
folder_library(recommender recommender PUBLIC bridgerec_store)
folder_library(eval eval PUBLIC bridgerec_model bridgerec_proto)
folder_library(train train
  PUBLIC bridgerec_association bridgerec_eval
  PRIVATE hwy::hwy nlohmann_json::nlohmann_json)
