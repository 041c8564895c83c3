# scrim.wasm with its script, and glslang.wasm. scripts/wasm builds the libraries.
if(NOT EMSCRIPTEN)
  return()
endif()

set(here ${CMAKE_CURRENT_LIST_DIR})
include_directories(SYSTEM ${SCRIM_WASM_LIBRARIES}/include)
set(link_options -L${SCRIM_WASM_LIBRARIES}/lib -O1 -sASSERTIONS=0 --no-entry
    LINKER:--strip-debug,--compress-relocations
    -sALLOW_MEMORY_GROWTH -sAUTO_NATIVE_LIBRARIES=0 -sSTACK_SIZE=16MB -sFILESYSTEM=0)

# emcc takes as long to start as a file takes to compile, so Clang is called with emcc's flags.
execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config LLVM_ROOT
                OUTPUT_VARIABLE llvm OUTPUT_STRIP_TRAILING_WHITESPACE)
execute_process(COMMAND ${CMAKE_C_COMPILER} --cflags -sSUPPORT_LONGJMP=wasm
                OUTPUT_VARIABLE flags OUTPUT_STRIP_TRAILING_WHITESPACE)
string(REPLACE <CMAKE_C_COMPILER> "${llvm}/clang ${flags}"
       CMAKE_C_COMPILE_OBJECT ${CMAKE_C_COMPILE_OBJECT})

file(GLOB sources CONFIGURE_DEPENDS ${here}/*.c)
list(REMOVE_ITEM sources ${here}/glslang_module.c)
target_sources(core PRIVATE ${sources})
target_compile_options(core PUBLIC -pthread -msimd128)
target_link_libraries(core PUBLIC glib pcre2 jansson)

# One module serves with threads and without: its memory is shared, but need not be shared out.
set_target_properties(scrim PROPERTIES SUFFIX .mjs LINK_DEPENDS ${here}/library.js)
target_link_options(scrim PRIVATE ${link_options}
  -pthread -Wno-pthreads-mem-growth -sSUPPORT_LONGJMP=wasm -sMALLOC=mimalloc -sDEFAULT_TO_CXX=0
  -sMAXIMUM_MEMORY=4GB -sINITIAL_MEMORY=32MB -sALLOW_TABLE_GROWTH -sENVIRONMENT=web,worker,node
  -sEXPORTED_FUNCTIONS=_malloc,_js_enter,_js_command
  -sINCOMING_MODULE_JS_API=wasmMemory,instantiateWasm,noExitRuntime
  --js-library=${here}/library.js
  LINKER:--wrap=__wasi_fd_write
  LINKER:--wrap=qsort,--wrap=g_list_free_full,--wrap=g_slist_free_full)

add_executable(glslang-module src/host/glslang.c ${here}/glslang_module.c)
set_target_properties(glslang-module PROPERTIES OUTPUT_NAME glslang SUFFIX .wasm LINKER_LANGUAGE CXX)
target_include_directories(glslang-module PRIVATE src)
target_link_libraries(glslang-module PRIVATE glslang)
target_link_options(glslang-module PRIVATE ${link_options} -sSTANDALONE_WASM
  -sEXPORTED_FUNCTIONS=_malloc,_run "LINKER:--stack-first,--wrap=emscripten_resize_heap")
