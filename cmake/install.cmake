# The component "program" is all that a server needs; "client" is for other projects.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS bridgerec COMPONENT program)
set(runtime_directory lib/bridgerec)
set_target_properties(bridgerec PROPERTIES INSTALL_RPATH $ORIGIN/../${runtime_directory})
foreach(library libatomic.so.1 libgcc_s.so.1 libgomp.so.1 libstdc++.so.6)
  file(REAL_PATH ${compiler_runtime}/${library} file)
  install(PROGRAMS ${file} DESTINATION ${runtime_directory} RENAME ${library} COMPONENT program)
endforeach()
install(FILES LICENSE README.md CHANGELOG.md TYPE DOC COMPONENT program)
install(DIRECTORY docs TYPE DOC COMPONENT program)

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/bridgerec)
install(TARGETS bridgerec_client bridgerec_grpc bridgerec_proto EXPORT bridgerec-targets COMPONENT client)
install(FILES client/client.h DESTINATION include/bridgerec COMPONENT client)
foreach(service admin recommendation)
  install(FILES proto/bridgerec/v1/${service}.proto
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bridgerec/proto/bridgerec/v1 COMPONENT client)
  install(FILES ${PROJECT_BINARY_DIR}/proto/bridgerec/v1/${service}.pb.h
          DESTINATION include/bridgerec/v1 COMPONENT client)
endforeach()
install(EXPORT bridgerec-targets NAMESPACE bridgerec:: DESTINATION ${package_directory} COMPONENT client)
write_basic_package_version_file(bridgerec-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/bridgerec-config.cmake ${PROJECT_BINARY_DIR}/bridgerec-config-version.cmake
        DESTINATION ${package_directory} COMPONENT client)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The bridgerec project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Cross-domain cold-start recommendation over gRPC")
set(CPACK_PACKAGE_DESCRIPTION "The trainer and server, the API's protos and the C++ client library.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libgrpc++-dev, libprotobuf-dev, protobuf-compiler-grpc")
include(CPack)
