bridgerec_add_tests(core_association_tests
  SOURCES cooccurrence_counter_test.cc rules_test.cc
  PRIVATE bridgerec_association bridgerec_base bridgerec_dataset bridgerec_ingest test_support
          test_support_datasets)
