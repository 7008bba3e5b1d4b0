bridgerec_add_tests(server_thread_tests LABEL thread
  SOURCES admin_handler_test.cc bounded_executor_concurrency_test.cc handler_fixture.h
          request_handler_test.cc
  PRIVATE bridgerec_proto bridgerec_server bridgerec_server_auth bridgerec_serving test_support
          prometheus-cpp::core)
