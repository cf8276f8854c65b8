find_package(cmocka REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_link_libraries(test_support PUBLIC omino_internal ${CMOCKA_LIBRARIES})

# AREA/test_NAME.c or .py is the test AREA.NAME. ThreadSanitizer runs those named *threads*.
file(GLOB test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c */test_*.py)
add_custom_target(threaded_tests)
foreach(test_file ${test_files})
  string(REGEX REPLACE "^(.*)/test_(.*)\\.(c|py)$" "\\1.\\2" name ${test_file})
  if(test_file MATCHES "\\.c$")
    add_executable(${name} ${test_file})
    target_link_libraries(${name} PRIVATE test_support)
    add_test(NAME ${name} COMMAND ${name})
    if(name MATCHES "threads")
      add_dependencies(threaded_tests ${name})
    endif()
  else()
    add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest ${test_file}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "OMINO=$<TARGET_FILE:omino>")
  endif()
  set_tests_properties(${name} PROPERTIES TIMEOUT 900)
  if(DEFINED ENV{OMINO_NO_SKIPS}) # the closing lines of unittest and cmocka
    set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION
                         "OK .*skipped=[0-9];Ran 0 tests;SKIPPED TEST")
  endif()
endforeach()

if(TARGET omino-mpi)
  set_property(TEST tune.mpi APPEND PROPERTY ENVIRONMENT
               "OMINO_MPI=$<TARGET_FILE:omino-mpi>" "MPIEXEC=${MPIEXEC_EXECUTABLE}")
endif()
