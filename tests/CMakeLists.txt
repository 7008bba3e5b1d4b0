find_package(GTest CONFIG REQUIRED)
find_package(benchmark CONFIG REQUIRED)
include(GoogleTest)

# Optimising the tests' own code would only slow the build.
set(quick_build -O0)

file(GLOB sources CONFIGURE_DEPENDS support/*.cc)
add_library(test_support ${sources})
target_compile_options(test_support PRIVATE ${quick_build})
target_precompile_headers(test_support PRIVATE support/precompiled.h)
target_compile_definitions(test_support PUBLIC BRIDGEREC_PROGRAM="$<TARGET_FILE:bridgerec>"
                                               BRIDGEREC_SOURCE="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC bridgerec_recommender bridgerec_train GTest::gmock
                                          nlohmann_json::nlohmann_json)

function(add_tests name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cc)
  add_executable(${name} ${sources})
  target_compile_options(${name} PRIVATE ${quick_build})
  target_precompile_headers(${name} REUSE_FROM test_support)
  target_link_libraries(${name} PRIVATE test_support GTest::gmock_main ${ARGN})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

add_tests(core_tests core hwy::hwy LibArchive::LibArchive)
add_tests(server_tests server bridgerec_server gRPC::grpc++)
add_tests(e2e_tests e2e bridgerec_client_tools bridgerec_server gRPC::grpc++)
add_dependencies(e2e_tests bridgerec)

add_test(NAME Install.WorksOutsideTheCheckoutAndAnotherProjectLinksTheClient
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/e2e/install_test.sh ${PROJECT_BINARY_DIR})

add_executable(scan_benchmark bench/scan_benchmark.cc bench/native_scan.cc)
set_source_files_properties(bench/native_scan.cc PROPERTIES COMPILE_OPTIONS
                            "-march=native;-O3;-ffp-contract=fast;-Wno-maybe-uninitialized")
target_link_libraries(scan_benchmark PRIVATE bridgerec_recommender benchmark::benchmark faiss hwy::hwy)

add_executable(serve_benchmark bench/latency_plot.cc bench/serve_benchmark.cc bench/workloads.cc)
target_precompile_headers(serve_benchmark REUSE_FROM bridgerec_base)
target_link_libraries(serve_benchmark PRIVATE bridgerec_client_tools test_support)

# Without libFuzzer this builds only the object, which keeps it compiling and linted.
add_library(read_fuzzer OBJECT fuzz/read_fuzzer.cc)
target_precompile_headers(read_fuzzer REUSE_FROM bridgerec_base)
target_link_libraries(read_fuzzer PRIVATE bridgerec_data)

# The same for the client's example, which the installation test builds by itself.
configure_file(${PROJECT_SOURCE_DIR}/client/client.h include/bridgerec/client.h COPYONLY)
add_library(client_example OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/client/examples/cpp/recommend.cc)
target_include_directories(client_example PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
target_link_libraries(client_example PRIVATE bridgerec_client)
