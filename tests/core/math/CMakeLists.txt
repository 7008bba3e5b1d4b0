bridgerec_add_tests(core_math_tests
  SOURCES sum_rows_test.cc
  PRIVATE bridgerec_math hwy::hwy)
