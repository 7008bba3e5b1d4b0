bridgerec_add_tests(core_dataset_tests
  SOURCES domain_test.cc
  PRIVATE bridgerec_dataset)
