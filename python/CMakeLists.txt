# The package loads its own copy of libomino through ctypes. So building it needs no Python
# headers, and one wheel serves every version of Python.
add_library(omino_python MODULE $<TARGET_OBJECTS:omino_objects>)
target_link_libraries(omino_python PRIVATE omino_dependencies)
set_target_properties(omino_python PROPERTIES SUFFIX .so)

# A component of its own, which `make install` leaves out.
install(TARGETS omino_python DESTINATION omino COMPONENT python EXCLUDE_FROM_ALL)
if(NOT SKBUILD) # scikit-build-core adds the sources itself, in a way that keeps them editable
  install(DIRECTORY omino DESTINATION . COMPONENT python EXCLUDE_FROM_ALL
          PATTERN __pycache__ EXCLUDE)
endif()
