bridgerec_add_target(bridgerec_serving STATIC
  SOURCES domain_catalog_index.cc domain_catalog_index.h explainable_items.cc explainable_items.h
          limits.h model_manager.cc model_manager.h paginate.cc paginate.h query.cc query.h
          recommender.cc recommender.h render.cc render.h rerank.cc rerank.h resolve_user.cc
          resolve_user.h retrieve.cc retrieve.h snapshot.cc snapshot.h
  PUBLIC bridgerec_base bridgerec_dataset bridgerec_model bridgerec_proto bridgerec_retrieval
         bridgerec_store bridgerec_store_proto absl::function_ref absl::status absl::statusor
         protobuf::libprotobuf
  PRIVATE absl::flat_hash_map absl::strings)
