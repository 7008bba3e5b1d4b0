bridgerec_add_tests(core_model_tests
  SOURCES forward_pass_test.cc scorer_test.cc supplementing_test.cc
  PRIVATE bridgerec_base bridgerec_dataset bridgerec_features bridgerec_math bridgerec_model
          bridgerec_retrieval test_support)
