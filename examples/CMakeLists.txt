# Examples see only the public headers and the shared library, as a user's program does.
file(GLOB example_sources CONFIGURE_DEPENDS *.c)
foreach(source ${example_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(example.${name} ${source})
  target_link_libraries(example.${name} PRIVATE omino_shared)
  add_test(NAME example.${name} COMMAND example.${name})
endforeach()
