# A user's project, which scripts/test-install builds. It fetches omino if it is given a URL.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C)

if(OMINO_URL)
  include(FetchContent)
  FetchContent_Declare(omino GIT_REPOSITORY ${OMINO_URL} GIT_TAG main)
  FetchContent_MakeAvailable(omino)
else()
  find_package(omino 0.1 REQUIRED)
endif()

add_executable(with_shared ../../examples/tile.c)
target_link_libraries(with_shared PRIVATE omino::omino)

add_executable(with_static ../../examples/tile.c)
target_link_libraries(with_static PRIVATE omino::static)
