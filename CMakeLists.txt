cmake_minimum_required(VERSION 3.21)
project(omino VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Tile, play and stack polyominoes")

option(OMINO_BUILD_COMMAND "Build the omino command" ${PROJECT_IS_TOP_LEVEL})
option(OMINO_BUILD_TESTS "Build the tests, examples and benchmark programs" OFF)
option(OMINO_INSTALL "Add the rules that install and package omino" ${PROJECT_IS_TOP_LEVEL})
option(OMINO_WERROR "Treat warnings as errors" OFF)
option(OMINO_FUZZ "Link the fuzz targets with libFuzzer; needs clang and OMINO_SANITIZE" OFF)
set(OMINO_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
add_library(omino_objects OBJECT ${library_sources})
target_include_directories(omino_objects PRIVATE include src)
target_compile_definitions(omino_objects PRIVATE OM_VERSION="${PROJECT_VERSION}")
target_link_libraries(omino_objects PRIVATE omino_dependencies)
set_target_properties(omino_objects PROPERTIES
                      POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)

if(OMINO_FUZZ) # only the readers: counting branches would slow the solvers' tests
  file(GLOB_RECURSE format_sources src/format/*.c)
  set_source_files_properties(${format_sources} PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
endif()

# Instrumented, the unrolled move generators take minutes to compile. The sanitizers still see all
# that indexes memory in them, through moves_portable_64.c.
if(OMINO_SANITIZE)
  file(GLOB unrolled_sources src/game/moves_*_16.c src/game/moves_*_32.c)
  set_source_files_properties(${unrolled_sources} PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
endif()

add_library(omino_static STATIC $<TARGET_OBJECTS:omino_objects>)
add_library(omino_shared SHARED $<TARGET_OBJECTS:omino_objects>)
set_target_properties(omino_static omino_shared PROPERTIES OUTPUT_NAME omino)
set_target_properties(omino_shared PROPERTIES
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
foreach(library omino_static omino_shared)
  target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${library} PRIVATE $<BUILD_INTERFACE:omino_dependencies>)
endforeach()

# The same names as find_package(omino) gives.
add_library(omino::omino ALIAS omino_shared)
add_library(omino::static ALIAS omino_static)

# Our own front ends and tests link statically and may use internal headers.
add_library(omino_internal INTERFACE)
target_include_directories(omino_internal INTERFACE src)
target_link_libraries(omino_internal INTERFACE omino_static omino_dependencies)

if(OMINO_BUILD_COMMAND)
  add_subdirectory(cli)
endif()

if(EMSCRIPTEN)
  add_subdirectory(web)
endif()

if(SKBUILD OR OMINO_BUILD_TESTS)
  add_subdirectory(python)
endif()

if(OMINO_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(fuzz)
  add_subdirectory(examples)
  add_subdirectory(bench)
endif()

if(OMINO_INSTALL)
  include(cmake/Install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Package.cmake)
  endif()
endif()
