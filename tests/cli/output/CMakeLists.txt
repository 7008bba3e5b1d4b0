bridgerec_add_tests(cli_output_tests
  SOURCES error_message_test.cc model_summary_test.cc row_writer_test.cc
  PRIVATE bridgerec_association bridgerec_base bridgerec_cli_output bridgerec_dataset
          bridgerec_evaluation bridgerec_ingest bridgerec_pipeline bridgerec_store
          bridgerec_store_proto test_support nlohmann_json::nlohmann_json)
