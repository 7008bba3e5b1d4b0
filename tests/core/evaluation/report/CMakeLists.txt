bridgerec_add_tests(core_evaluation_report_tests
  SOURCES html_report_test.cc protocol_test.cc
  PRIVATE bridgerec_base bridgerec_dataset bridgerec_evaluation bridgerec_evaluation_report
          test_support test_support_datasets test_support_models)
