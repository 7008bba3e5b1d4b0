bridgerec_add_target(bridgerec_cli_flags STATIC
  SOURCES catalog_flags.cc catalog_flags.h connection_flags.cc connection_flags.h dataset_flags.cc
          dataset_flags.h flag_values.cc flag_values.h flags.cc flags.h list_flags.cc list_flags.h
          model_flags.cc model_flags.h output_flags.cc output_flags.h query_backend.cc
          query_backend.h user_file.cc user_file.h user_flags.cc user_flags.h
  PUBLIC bridgerec_base bridgerec_cli_output bridgerec_client bridgerec_ingest
         bridgerec_ingest_table bridgerec_pipeline bridgerec_proto bridgerec_serving
         bridgerec_train_common absl::status absl::statusor
  PRIVATE bridgerec_dataset absl::strings CLI11::CLI11)
