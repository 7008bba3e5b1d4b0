bridgerec_add_target(bridgerec_evaluation_report STATIC
  SOURCES charts.cc charts.h html_report.cc json_report.cc protocol.cc protocol.h report.h
          tables.cc tables.h text_report.cc
  PUBLIC bridgerec_association bridgerec_evaluation
  PRIVATE bridgerec_base bridgerec_dataset bridgerec_metrics bridgerec_train_common absl::strings
          nlohmann_json::nlohmann_json)
