bridgerec_add_target(test_support_advice STATIC
  SOURCES advice_matcher.cc advice_matcher.h
  PUBLIC absl::status GTest::gmock
  PRIVATE bridgerec_cli_output test_support)
