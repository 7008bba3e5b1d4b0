bridgerec_add_target(bridgerec_ingest_table STATIC
  SOURCES cell_values.cc cell_values.h columns.cc columns.h csv_dialect.cc csv_dialect.h
          csv_parser.cc csv_parser.h csv_text.cc csv_text.h file_format.cc file_format.h
          input_file.cc input_file.h json_lines.cc json_lines.h line_reader.cc line_reader.h
          remedy.h row.cc row.h table.cc table.h time_parser.cc time_parser.h
  PUBLIC absl::function_ref absl::status absl::statusor
  PRIVATE bridgerec_base ${CSV_LIBRARY} absl::flat_hash_map absl::strings absl::time ICU::uc
          LibArchive::LibArchive PkgConfig::regex simdjson::simdjson ZLIB::ZLIB)
