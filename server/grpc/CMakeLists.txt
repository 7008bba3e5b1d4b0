bridgerec_add_target(bridgerec_server_grpc STATIC
  SOURCES admin_service.h conversions.h grpc_server.cc grpc_server.h library_logs.cc library_logs.h
          message_pool.h recommendation_service.cc recommendation_service.h tls_credentials.cc
          tls_credentials.h
  PUBLIC bridgerec_base bridgerec_grpc bridgerec_server bridgerec_server_auth absl::status
         gRPC::grpc++ protobuf::libprotobuf
  PRIVATE absl::time gRPC::grpc++_reflection)
