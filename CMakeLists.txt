cmake_minimum_required(VERSION 4.4)
project(bridgerec VERSION 0.1.0 LANGUAGES C CXX)

include(cmake/toolchain.cmake)
include(cmake/ccache.cmake)
include(cmake/targets.cmake)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
option(BUILD_TESTING "Build the tests and benchmarks" ON)

find_package(OpenMP REQUIRED COMPONENTS CXX) # FAISS needs it found first.
find_package(Protobuf REQUIRED)
find_package(absl CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(Eigen3 CONFIG REQUIRED)
find_package(faiss CONFIG REQUIRED)
find_package(gRPC CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(LibArchive REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(ZLIB REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)
find_package(RocksDB CONFIG REQUIRED)
find_package(simdjson CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(openblas REQUIRED IMPORTED_TARGET openblas)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(regex REQUIRED IMPORTED_TARGET re2)
find_library(CSV_LIBRARY csv REQUIRED)

add_subdirectory(proto)

include_directories(${PROJECT_SOURCE_DIR})
# Without contraction a score has the same bits on every processor that shares the weights.
add_compile_options(-Wall -Wextra -Wshadow -Wnon-virtual-dtor -Wno-missing-field-initializers
                    -ffp-contract=off -pthread)

# A precompiled header is valid only with the same OpenMP setting, so its users inherit that.
add_library(bridgerec_precompiled cmake/precompiled.cc)
target_link_libraries(bridgerec_precompiled PUBLIC absl::statusor OpenMP::OpenMP_CXX)
target_precompile_headers(bridgerec_precompiled PRIVATE <cmake/precompiled.h>)
set(precompiled_header_target bridgerec_precompiled)

add_subdirectory(core)
add_subdirectory(client)
add_subdirectory(server)
add_subdirectory(cli)
include(cmake/install.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
