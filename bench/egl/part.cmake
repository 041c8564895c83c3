# Each other C file here is a program, egl-NAME, that needs only EGL, GLES and the C library.
pkg_check_modules(EGL IMPORTED_TARGET egl glesv2)
if(NOT EGL_FOUND)
  return()
endif()

add_library(egl STATIC EXCLUDE_FROM_ALL bench/egl/egl.c bench/egl/recording.c)
target_compile_options(egl PRIVATE -Wa,-I${CMAKE_CURRENT_LIST_DIR})
target_link_libraries(egl PUBLIC PkgConfig::EGL m)

file(GLOB egl_sources CONFIGURE_DEPENDS bench/egl/*.c)
list(FILTER egl_sources EXCLUDE REGEX "/(egl|recording)\\.c$")
foreach(source IN LISTS egl_sources)
  cmake_path(GET source STEM name)
  add_executable(egl-${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(egl-${name} PRIVATE egl)
endforeach()
