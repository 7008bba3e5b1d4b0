bridgerec_add_target(test_support_models STATIC
  SOURCES gradient_check.h models.cc models.h
  PUBLIC bridgerec_math bridgerec_train GTest::gmock
  PRIVATE bridgerec_base bridgerec_train_common test_support test_support_datasets)
