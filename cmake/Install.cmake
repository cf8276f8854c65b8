include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# What a program that links the static library must link too, without the paths of this machine.
get_target_property(dependencies omino_dependencies INTERFACE_LINK_LIBRARIES)
set(static_flags "")
foreach(dependency ${dependencies})
  if(dependency STREQUAL "Threads::Threads")
    list(APPEND static_flags -pthread)
  else()
    get_filename_component(name ${dependency} NAME_WE)
    string(REGEX REPLACE "^lib" "" name ${name})
    list(APPEND static_flags -l${name})
  endif()
endforeach()
target_link_libraries(omino_static INTERFACE "$<INSTALL_INTERFACE:${static_flags}>")

set_target_properties(omino_shared PROPERTIES EXPORT_NAME omino)
set_target_properties(omino_static PROPERTIES EXPORT_NAME static)
install(TARGETS omino_shared omino_static EXPORT omino
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/omino TYPE INCLUDE)

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/omino)
install(EXPORT omino NAMESPACE omino:: FILE ominoConfig.cmake DESTINATION ${package_directory})
write_basic_package_version_file(ominoConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/ominoConfigVersion.cmake DESTINATION ${package_directory})

# The paths are relative to the .pc file, because the prefix may be chosen at install time.
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN static_flags " " pc_static_flags)
configure_file(cmake/omino.pc.in omino.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/omino.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(DIRECTORY docs/ TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

if(TARGET omino)
  install(TARGETS omino)
endif()
# Only on request (--component mpi), so that the package does not depend on MPI.
if(TARGET omino-mpi)
  install(TARGETS omino-mpi RUNTIME COMPONENT mpi EXCLUDE_FROM_ALL)
endif()
if(TARGET omino_manual)
  install(FILES ${PROJECT_BINARY_DIR}/cli/omino.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/cli/omino.bash RENAME omino
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()
