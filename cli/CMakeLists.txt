file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS *.c)

# commands/NAME.c defines cli_NAME_command, so adding a command is adding a file.
file(GLOB command_files CONFIGURE_DEPENDS commands/*.c)
set(command_list "")
foreach(command_file ${command_files})
  get_filename_component(name ${command_file} NAME_WE)
  string(APPEND command_list "CLI_COMMAND(${name})\n")
endforeach()
file(GENERATE OUTPUT command_list.inc CONTENT "${command_list}")

add_library(omino_terminal INTERFACE)
omino_optional_library(omino_terminal NCURSES curses.h ncursesw libncurses-dev)
find_library(TINFO_LIBRARY tinfo)
if(OM_HAVE_NCURSES AND TINFO_LIBRARY)
  target_link_libraries(omino_terminal INTERFACE ${TINFO_LIBRARY})
endif()

add_executable(omino ${command_sources})
target_include_directories(omino PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(omino PRIVATE omino_internal omino_terminal)
set_target_properties(omino PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The command writes its own man page and completion, so that they follow its tables.
if(OMINO_INSTALL AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT omino.1 omino.bash DEPENDS omino
                     COMMAND omino --manual > omino.1
                     COMMAND omino --completion > omino.bash)
  add_custom_target(omino_manual ALL DEPENDS omino.1 omino.bash)
endif()
