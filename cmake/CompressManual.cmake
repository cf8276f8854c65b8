# CPack runs this on the staged files: Debian's policy asks for compressed man pages.
file(GLOB_RECURSE pages ${CPACK_TEMPORARY_DIRECTORY}/*/omino.1)
foreach(page ${pages})
  execute_process(COMMAND gzip -9 --no-name ${page} COMMAND_ERROR_IS_FATAL ANY)
endforeach()
