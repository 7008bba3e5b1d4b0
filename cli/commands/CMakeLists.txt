bridgerec_add_target(bridgerec_cli_commands STATIC
  SOURCES associations.cc catalog.cc command.h evaluate.cc health.cc load.cc models_change.cc
          models_inspect.cc recommend.cc sample.cc score.cc serve.cc similar.cc train.cc users.cc
  PUBLIC bridgerec_cli_flags absl::status
  PRIVATE bridgerec_association bridgerec_base bridgerec_cli_output bridgerec_client
          bridgerec_client_tools bridgerec_dataset bridgerec_evaluation_report bridgerec_ingest
          bridgerec_ingest_table bridgerec_metrics bridgerec_pipeline bridgerec_proto
          bridgerec_server bridgerec_server_runtime bridgerec_serving bridgerec_store
          bridgerec_store_proto bridgerec_synthetic bridgerec_train_common
          nlohmann_json::nlohmann_json)
