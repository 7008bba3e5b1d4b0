bridgerec_add_tests(server_grpc_tests
  SOURCES message_pool_test.cc
  PRIVATE bridgerec_proto bridgerec_server_grpc)
