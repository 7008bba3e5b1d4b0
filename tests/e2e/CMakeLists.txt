bridgerec_add_tests(e2e_tests
  SOURCES availability_test.cc cli_test.cc evaluate_test.cc reload_test.cc security_test.cc
          server_test.cc storefront_test.cc trained_store.h
  PRIVATE bridgerec_client bridgerec_client_tools bridgerec_proto bridgerec_serving bridgerec_store
          test_support test_support_process absl::status absl::strings gRPC::grpc++
          nlohmann_json::nlohmann_json)
add_dependencies(e2e_tests bridgerec)

add_test(NAME InstallTest.RunsOutsideCheckoutAndLinksClientInAnotherProject
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${PROJECT_BINARY_DIR})
set_tests_properties(InstallTest.RunsOutsideCheckoutAndLinksClientInAnotherProject
                     PROPERTIES LABELS uninstrumented)

# That test builds the client's example. This target gives clang-tidy a compile command for it.
configure_file(${PROJECT_SOURCE_DIR}/client/client.h include/bridgerec/client.h COPYONLY)
add_library(client_example OBJECT EXCLUDE_FROM_ALL
            ${PROJECT_SOURCE_DIR}/client/examples/cpp/recommend.cc)
target_include_directories(client_example PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
target_link_libraries(client_example PRIVATE bridgerec_client)
