bridgerec_add_target(bridgerec_server_auth STATIC
  SOURCES authorizer.cc authorizer.h certificate_provider.cc certificate_provider.h tls_files.h
          token_set.cc token_set.h
  PUBLIC bridgerec_base
  PRIVATE absl::strings OpenSSL::Crypto OpenSSL::SSL)
