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
