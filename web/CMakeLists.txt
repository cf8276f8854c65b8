# The library as WebAssembly, for the page. `scripts/build-web` writes the list of exports first.
set(exports ${PROJECT_BINARY_DIR}/exports.json)

target_compile_options(omino_objects PRIVATE -msimd128)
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
