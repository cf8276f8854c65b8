set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)

add_library(omino_dependencies INTERFACE)
target_link_libraries(omino_dependencies INTERFACE Threads::Threads m)

# Uses a library if it is found and OMINO_WITH_<name> is on. Sets OM_HAVE_<name> to 1 or 0, in
# CMake and for the code that links `user`.
function(omino_optional_library user name header library package)
  option(OMINO_WITH_${name} "Use ${library} when it is found" ON)
  find_path(OMINO_${name}_INCLUDE_DIR ${header})
  find_library(OMINO_${name}_LIBRARY ${library})
  set(found 0)
  if(OMINO_WITH_${name} AND OMINO_${name}_INCLUDE_DIR AND OMINO_${name}_LIBRARY)
    set(found 1)
    target_include_directories(${user} SYSTEM INTERFACE ${OMINO_${name}_INCLUDE_DIR})
    target_link_libraries(${user} INTERFACE ${OMINO_${name}_LIBRARY})
  else()
    message(STATUS "Building without ${library} (Debian package: ${package})")
  endif()
  target_compile_definitions(${user} INTERFACE OM_HAVE_${name}=${found})
  set(OM_HAVE_${name} ${found} PARENT_SCOPE)
endfunction()

omino_optional_library(omino_dependencies JANSSON jansson.h jansson libjansson-dev)
omino_optional_library(omino_dependencies PNG png.h png libpng-dev)
omino_optional_library(omino_dependencies JPEG jpeglib.h jpeg libjpeg-dev)
omino_optional_library(omino_dependencies GMP gmp.h gmp libgmp-dev)
