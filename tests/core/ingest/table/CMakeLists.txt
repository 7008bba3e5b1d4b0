bridgerec_add_tests(core_ingest_table_tests
  SOURCES csv_text_test.cc table_test.cc time_parser_test.cc
  PRIVATE bridgerec_base bridgerec_cli_output bridgerec_ingest_table test_support
          test_support_advice absl::status LibArchive::LibArchive)
