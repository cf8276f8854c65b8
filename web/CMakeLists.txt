# The library as WebAssembly, for the page. `scripts/build-web` writes the list of exports first.
set(exports ${PROJECT_BINARY_DIR}/exports.json)

# emcc takes longer to start than most files take to compile, so it only links.
set(captured OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CMAKE_C_COMPILER} --cflags OUTPUT_VARIABLE flags ${captured})
execute_process(COMMAND em-config LLVM_ROOT OUTPUT_VARIABLE llvm ${captured})
string(REGEX MATCH "^[0-9]+" major ${CMAKE_C_COMPILER_VERSION})
find_program(OMINO_WASM_CLANG NAMES clang-${major} clang HINTS ${llvm} REQUIRED)
set(CMAKE_C_COMPILE_OBJECT
    "${OMINO_WASM_CLANG} ${flags} <DEFINES> <INCLUDES> <FLAGS> -o <OBJECT> -c <SOURCE>" PARENT_SCOPE)

# Only the vectors that we write out: Clang 14 makes wrong WebAssembly of some of its own, as in
# tower/guess.c.
target_compile_options(omino_objects PRIVATE -msimd128 -fno-vectorize -fno-slp-vectorize)
set_target_properties(omino_objects PROPERTIES POSITION_INDEPENDENT_CODE OFF)
add_executable(omino_wasm $<TARGET_OBJECTS:omino_objects>)
set_target_properties(omino_wasm PROPERTIES OUTPUT_NAME omino LINK_DEPENDS ${exports}
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_options(omino_wasm PRIVATE
  -msimd128 --no-entry -sMODULARIZE -sENVIRONMENT=web,worker -sWASM_BIGINT -sDYNAMIC_EXECUTION=0
  -sEXPORTED_FUNCTIONS=@${exports} -sEXPORTED_RUNTIME_METHODS=FS,addFunction,removeFunction
  -sALLOW_TABLE_GROWTH
  # Searches recurse as deeply as on a thread of the native library.
  -sTOTAL_STACK=8MB -sINITIAL_MEMORY=16MB
  # Up to 2 GB an address is a positive 32-bit number. Past that malloc gives NULL.
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sABORTING_MALLOC=0)

# src/library/pauses.ts says why. Only a callback pauses, and no import does.
find_program(OMINO_WASM_OPT wasm-opt HINTS ${EMSCRIPTEN_ROOT_PATH}/../bin REQUIRED)
add_custom_command(TARGET omino_wasm POST_BUILD WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
  COMMAND ${OMINO_WASM_OPT} --enable-simd --enable-mutable-globals --enable-sign-ext
          --asyncify --pass-arg=asyncify-ignore-imports -O1 omino.wasm -o pausable.wasm)
