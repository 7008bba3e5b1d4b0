bridgerec_add_tests(core_features_tests
  SOURCES user_features_test.cc
  PRIVATE bridgerec_dataset bridgerec_features bridgerec_math)
