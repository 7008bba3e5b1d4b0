bridgerec_add_tests(core_base_tests
  SOURCES atomic_file_writer_test.cc number_format_test.cc status_test.cc
  PRIVATE bridgerec_base test_support)

bridgerec_add_tests(core_base_thread_tests LABEL thread
  SOURCES thread_pool_concurrency_test.cc
  PRIVATE bridgerec_base test_support)
