# The installed library, which other projects link. It depends on nothing in core/.
block()
  unset(precompiled_header_target)
  bridgerec_add_target(bridgerec_client STATIC
    SOURCES channel.cc channel.h client.cc client.h
    PUBLIC bridgerec_proto absl::status gRPC::grpc++
    PRIVATE bridgerec_grpc absl::strings)
endblock()
target_include_directories(bridgerec_client INTERFACE $<INSTALL_INTERFACE:include>)
target_compile_features(bridgerec_client INTERFACE cxx_std_17)
set_target_properties(bridgerec_client PROPERTIES EXPORT_NAME client POSITION_INDEPENDENT_CODE ON)

add_subdirectory(tools)
