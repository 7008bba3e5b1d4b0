bridgerec_add_target(test_support_process STATIC
  SOURCES program.cc program.h
  PUBLIC test_support
  PRIVATE absl::status absl::strings GTest::gmock nlohmann_json::nlohmann_json)
