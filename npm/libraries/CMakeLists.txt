# The libraries that scrim links, as WebAssembly, from the unchanged sources in PREFIX/sources.
# Their own build systems would spend minutes probing a system that is always the same.
cmake_minimum_required(VERSION 4.4)
project(libraries LANGUAGES C CXX)

file(GLOB glib ${CMAKE_INSTALL_PREFIX}/sources/glib2.0-*)
file(GLOB pcre2 ${CMAKE_INSTALL_PREFIX}/sources/pcre2-*)
file(GLOB jansson ${CMAKE_INSTALL_PREFIX}/sources/jansson-*)
file(GLOB glslang ${CMAKE_INSTALL_PREFIX}/sources/glslang-*)
file(GLOB spirv_headers ${CMAKE_INSTALL_PREFIX}/sources/spirv-headers-*)

set(made ${PROJECT_BINARY_DIR}/include)
include_directories(${made})
add_compile_options(-w -DNDEBUG)

foreach(library glib pcre2 jansson glslang)
  include(${library}.cmake)
  install(TARGETS ${library})
endforeach()
install(DIRECTORY ${made}/ TYPE INCLUDE)
install(DIRECTORY ${spirv_headers}/include/spirv TYPE INCLUDE)

install(FILES ${glib}/LICENSES/LGPL-2.1-or-later.txt DESTINATION licenses RENAME GLib.txt)
install(FILES ${pcre2}/LICENCE DESTINATION licenses RENAME PCRE2.txt)
install(FILES ${jansson}/LICENSE DESTINATION licenses RENAME Jansson.txt)
install(FILES ${glslang}/LICENSE.txt DESTINATION licenses RENAME glslang.txt)
install(FILES ${spirv_headers}/LICENSE DESTINATION licenses RENAME SPIRV-Headers.txt)
set(system ${EMSCRIPTEN_ROOT_PATH}/system/lib)
install(FILES ${EMSCRIPTEN_ROOT_PATH}/LICENSE DESTINATION licenses RENAME Emscripten.txt)
install(FILES ${system}/libc/musl/COPYRIGHT DESTINATION licenses RENAME musl.txt)
install(FILES ${system}/libcxx/LICENSE.TXT DESTINATION licenses RENAME LLVM.txt)
install(FILES ${system}/mimalloc/LICENSE DESTINATION licenses RENAME mimalloc.txt)
