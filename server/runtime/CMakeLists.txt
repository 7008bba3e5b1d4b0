bridgerec_add_target(bridgerec_server_runtime STATIC
  SOURCES server.cc server.h state_metrics.cc state_metrics.h
  PUBLIC bridgerec_base bridgerec_server prometheus-cpp::core
  PRIVATE bridgerec_server_auth bridgerec_server_grpc bridgerec_serving bridgerec_store_proto
          prometheus-cpp::pull protobuf::libprotobuf)
