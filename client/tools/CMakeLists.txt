bridgerec_add_target(bridgerec_client_tools STATIC
  SOURCES health.cc health.h load.cc load.h replicas.cc replicas.h
  PUBLIC bridgerec_client absl::status absl::statusor
  PRIVATE bridgerec_base bridgerec_health_proto absl::strings gRPC::grpc++)
