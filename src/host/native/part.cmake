if(EMSCRIPTEN)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
target_sources(core PRIVATE ${sources} src/host/glslang.c)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set_target_properties(core scrim PROPERTIES POSITION_INDEPENDENT_CODE ON)

find_package(PkgConfig REQUIRED)
pkg_check_modules(LINKED REQUIRED IMPORTED_TARGET glib-2.0 jansson)
target_link_libraries(core PUBLIC PkgConfig::LINKED ${CMAKE_DL_LIBS} m -pthread)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/shrink.c PROPERTIES COMPILE_OPTIONS -fopenmp-simd)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/processor.c PROPERTIES
                            COMPILE_DEFINITIONS _GNU_SOURCE)

# These are loaded on first use; see library.h. The search path is for where the system's has none.
pkg_check_modules(LOADED REQUIRED vips libmicrohttpd)
target_include_directories(core SYSTEM PUBLIC ${LOADED_INCLUDE_DIRS})
list(REMOVE_ITEM LOADED_LIBRARY_DIRS ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES})
foreach(folder IN LISTS LOADED_LIBRARY_DIRS)
  if(EXISTS ${folder}/pkgconfig/vips.pc OR EXISTS ${folder}/pkgconfig/libmicrohttpd.pc)
    target_link_options(core PUBLIC LINKER:-rpath,${folder})
  endif()
endforeach()

# glslang's CMake and pkg-config files are broken on several systems, and which of its libraries
# exist depends on the version, so each is looked for by name. The order suits static linking.
find_path(GLSLANG_HEADERS glslang/Include/glslang_c_interface.h REQUIRED)
find_path(SPIRV_HEADERS spirv/unified1/spirv.h REQUIRED)
target_include_directories(core SYSTEM PRIVATE ${GLSLANG_HEADERS} ${SPIRV_HEADERS})

foreach(name glslang-default-resource-limits SPIRV glslang MachineIndependent GenericCodeGen HLSL
        OGLCompiler OSDependent SPIRV-Tools-opt SPIRV-Tools)
  find_library(LIBRARY_${name} ${name})
  if(LIBRARY_${name})
    target_link_libraries(core PUBLIC ${LIBRARY_${name}})
  endif()
endforeach()
target_link_libraries(core PUBLIC ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
