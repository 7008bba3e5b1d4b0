# The API's messages. Its gRPC stubs are a separate library, so that core/ links no gRPC.
set(services bridgerec/v1/admin.proto bridgerec/v1/recommendation.proto)
add_library(bridgerec_proto ${services})
protobuf_generate(TARGET bridgerec_proto)

add_library(bridgerec_grpc ${services})
protobuf_generate(
  TARGET bridgerec_grpc
  LANGUAGE grpc
  GENERATE_EXTENSIONS .grpc.pb.h .grpc.pb.cc
  PLUGIN "protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>")
target_link_libraries(bridgerec_grpc PUBLIC bridgerec_proto gRPC::grpc++)

set_target_properties(bridgerec_proto bridgerec_grpc PROPERTIES POSITION_INDEPENDENT_CODE ON)

# The store's records, which are not installed with the client.
add_library(bridgerec_store_proto bridgerec/v1/store.proto)
protobuf_generate(TARGET bridgerec_store_proto)

add_library(bridgerec_health_proto grpc/health/v1/health.proto)
protobuf_generate(TARGET bridgerec_health_proto)

foreach(library bridgerec_proto bridgerec_store_proto bridgerec_health_proto)
  target_include_directories(${library} SYSTEM
                             PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>)
  target_link_libraries(${library} PUBLIC protobuf::libprotobuf)
endforeach()
