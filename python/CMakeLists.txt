# The package loads this library through ctypes. So building it needs no Python headers, and one
# wheel serves every version of Python.
file(GLOB native_sources CONFIGURE_DEPENDS native/*.c)
add_library(omino_python MODULE ${native_sources} $<TARGET_OBJECTS:omino_objects>)
target_include_directories(omino_python PRIVATE ../include ../src)
target_link_libraries(omino_python PRIVATE omino_dependencies)
set_target_properties(omino_python PROPERTIES C_VISIBILITY_PRESET hidden SUFFIX .so)

# A component of its own, which `make install` leaves out.
install(TARGETS omino_python DESTINATION omino COMPONENT python EXCLUDE_FROM_ALL)
if(NOT SKBUILD) # scikit-build-core adds the sources itself, in a way that keeps them editable
  install(DIRECTORY omino DESTINATION . COMPONENT python EXCLUDE_FROM_ALL
          PATTERN __pycache__ EXCLUDE)
endif()
