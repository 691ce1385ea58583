# What `cmake --install` and CPack deliver. The target carom_product builds all of it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(libraries carom_library)
if(TARGET carom_shared)
  list(APPEND libraries carom_shared)
endif()
add_custom_target(carom_product ALL)
add_dependencies(carom_product ${libraries})

install(TARGETS ${libraries} EXPORT carom INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/carom TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(FILES README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/carom)
write_basic_package_version_file(carom-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT carom NAMESPACE carom:: FILE carom-config.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/carom-config-version.cmake DESTINATION ${package_folder})

# carom.pc finds the rest from where it lies, so an installed tree can be moved.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
get_target_property(pc_needs carom_library INTERFACE_LINK_LIBRARIES)
if(pc_needs)
  list(TRANSFORM pc_needs REPLACE "^([^-].*)" "-l\\1")
  list(JOIN pc_needs " " pc_private_libraries)
endif()
configure_file(cmake/carom.pc.in carom.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/carom.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(CAROM_COMMAND)
  add_dependencies(carom_product carom_command)
  install(TARGETS carom_command)
  install(DIRECTORY scenes DESTINATION ${CMAKE_INSTALL_DATADIR}/carom)
endif()

# The command writes these two itself, so it must be able to run here.
if(CAROM_COMMAND AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT carom.1 scene.schema.json
    COMMAND carom_command schema > scene.schema.json
    COMMAND ${CMAKE_COMMAND} -Dcarom=$<TARGET_FILE:carom_command> -Dversion=${PROJECT_VERSION}
            -P ${PROJECT_SOURCE_DIR}/cmake/man_page.cmake
    DEPENDS carom_command cmake/man_page.cmake
    COMMENT "Writing the man page and the scene schema" VERBATIM)
  add_custom_target(carom_reference DEPENDS carom.1 scene.schema.json)
  add_dependencies(carom_product carom_reference)
  install(FILES ${PROJECT_BINARY_DIR}/carom.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/scene.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/carom)
endif()

if(carom_on_top)
  set(CPACK_GENERATOR TGZ)
  find_program(CAROM_DPKG_SHLIBDEPS dpkg-shlibdeps)
  if(CAROM_DPKG_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
    list(APPEND CPACK_GENERATOR DEB)
  endif()
  set(CPACK_PACKAGE_VENDOR "The Carom contributors")
  set(CPACK_PACKAGE_CONTACT "The Carom contributors")
  set(CPACK_PACKAGE_DESCRIPTION "The C library, its headers, and the carom command.")
  set(CPACK_PACKAGE_FILE_NAME carom-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
  include(CPack)
endif()
