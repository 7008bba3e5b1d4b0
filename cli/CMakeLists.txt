add_subdirectory(output)
add_subdirectory(flags)
add_subdirectory(commands)

bridgerec_add_target(bridgerec EXECUTABLE
  SOURCES main.cc
  PRIVATE bridgerec_base bridgerec_cli_commands bridgerec_cli_flags bridgerec_cli_output
          absl::strings absl::synchronization CLI11::CLI11)
target_compile_definitions(bridgerec PRIVATE BRIDGEREC_VERSION="${PROJECT_VERSION}")
