bridgerec_add_tests(cli_flags_tests
  SOURCES flag_values_test.cc
  PRIVATE bridgerec_cli_flags test_support)
