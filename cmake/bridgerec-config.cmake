# find_package(bridgerec) gives the target bridgerec::client.
include(CMakeFindDependencyMacro)
find_dependency(Protobuf)
find_dependency(absl CONFIG)
find_dependency(gRPC CONFIG)
include(${CMAKE_CURRENT_LIST_DIR}/bridgerec-targets.cmake)
