add_library(omino_terminal INTERFACE)
omino_optional_library(omino_terminal NCURSES curses.h ncursesw libncurses-dev)
find_library(TINFO_LIBRARY tinfo)
if(OM_HAVE_NCURSES AND TINFO_LIBRARY)
  target_link_libraries(omino_terminal INTERFACE ${TINFO_LIBRARY})
endif()

file(GLOB_RECURSE shared_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(FILTER shared_sources EXCLUDE REGEX "^(main\\.c|runner\\.c|commands/|mpi/)")
add_library(omino_cli STATIC ${shared_sources})
target_include_directories(omino_cli PUBLIC .)
target_link_libraries(omino_cli PUBLIC omino_internal omino_terminal)

# commands/NAME.c defines cli_NAME_command, so adding a command is adding a file.
function(omino_add_program program)
  set(command_list "")
  foreach(source ${ARGN})
    if(source MATCHES "^commands/(.*)\\.c$")
      string(APPEND command_list "CLI_COMMAND(${CMAKE_MATCH_1})\n")
    endif()
  endforeach()
  file(GENERATE OUTPUT ${program}_commands/command_list.inc CONTENT "${command_list}")
  add_executable(${program} main.c ${ARGN})
  target_include_directories(${program} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${program}_commands)
  target_link_libraries(${program} PRIVATE omino_cli)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

file(GLOB commands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} commands/*.c)
omino_add_program(omino runner.c ${commands})

# The same command, in which a test can make any of our allocations fail.
if(OMINO_BUILD_TESTS)
  omino_add_program(omino-starved runner.c ${commands} ../tests/strangers/starve.c)
  target_link_options(omino-starved PRIVATE
                      LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc)
endif()

# A program of its own, because loading MPI would slow every start of omino.
option(OMINO_WITH_MPI "Build omino-mpi when MPI is found" ON)
if(OMINO_WITH_MPI)
  find_package(MPI QUIET COMPONENTS C)
endif()
if(MPI_C_FOUND)
  omino_add_program(omino-mpi mpi/runner.c mpi/cluster.c commands/eval.c commands/tune.c)
  target_link_libraries(omino-mpi PRIVATE MPI::MPI_C)
else()
  message(STATUS "Building without omino-mpi (Debian packages: mpich, libmpich-dev)")
endif()

# The command writes its own man page and completion, so that they follow its tables.
if(OMINO_INSTALL AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT omino.1 omino.bash DEPENDS omino
                     COMMAND omino --manual > omino.1
                     COMMAND omino --completion > omino.bash)
  add_custom_target(omino_manual ALL DEPENDS omino.1 omino.bash)
endif()
