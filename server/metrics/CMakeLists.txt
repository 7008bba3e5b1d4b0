bridgerec_add_target(bridgerec_server_metrics STATIC
  SOURCES call_metrics.cc call_metrics.h
  PUBLIC bridgerec_proto absl::status prometheus-cpp::core
  PRIVATE bridgerec_serving)
