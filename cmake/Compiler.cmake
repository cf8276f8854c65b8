set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE)

# Fused multiply-adds round differently, and a seed must fix the result on every processor.
add_compile_options(-ffp-contract=off)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Wformat=2 -Wundef -Wvla -Wno-missing-field-initializers)

if(OMINO_WERROR)
  add_compile_options(-Werror)
endif()

if(OMINO_SANITIZE)
  # Assertions stay on: these builds exist to find faults.
  set(CMAKE_C_FLAGS_RELEASE "-O2 -g1")
  add_compile_options(-fsanitize=${OMINO_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${OMINO_SANITIZE})
endif()
