bridgerec_add_target(bridgerec_cli_output STATIC
  SOURCES error_message.cc error_message.h ingest_report.cc ingest_report.h model_summary.cc
          model_summary.h row_writer.cc row_writer.h stderr_observer.cc stderr_observer.h
  PUBLIC bridgerec_base bridgerec_dataset bridgerec_ingest bridgerec_pipeline absl::status
         absl::statusor nlohmann_json::nlohmann_json
  PRIVATE bridgerec_association bridgerec_evaluation bridgerec_ingest_table bridgerec_store
          bridgerec_store_proto absl::strings protobuf::libprotobuf)
