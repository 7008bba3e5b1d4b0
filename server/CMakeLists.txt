add_subdirectory(auth)
add_subdirectory(metrics)

bridgerec_add_target(bridgerec_server STATIC
  SOURCES address.cc address.h admin_handler.cc admin_handler.h bounded_executor.cc
          bounded_executor.h call_context.h log.cc log.h options.h request_handler.cc
          request_handler.h store_watcher.cc store_watcher.h thread_priority.cc thread_priority.h
  PUBLIC bridgerec_base bridgerec_proto bridgerec_server_auth bridgerec_server_metrics
         bridgerec_serving absl::status prometheus-cpp::core
  PRIVATE bridgerec_store_proto absl::strings absl::time nlohmann_json::nlohmann_json)

add_subdirectory(grpc)
add_subdirectory(runtime)
