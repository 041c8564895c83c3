include(${glslang}/parse_version.cmake)
parse_version(${glslang}/CHANGES.md GLSLANG)
foreach(part major minor patch flavor)
  string(TOUPPER ${part} suffix)
  set(${part} ${GLSLANG_VERSION_${suffix}})
endforeach()
configure_file(${glslang}/build_info.h.tmpl ${made}/glslang/build_info.h @ONLY)
install(DIRECTORY ${glslang}/glslang/Include ${glslang}/glslang/Public DESTINATION include/glslang)

file(GLOB_RECURSE sources RELATIVE ${glslang} ${glslang}/*.cpp)
list(FILTER sources INCLUDE REGEX
     "^(glslang/(CInterface|GenericCodeGen|MachineIndependent|OSDependent/Unix)|OGLCompilersDLL|SPIRV)/|^StandAlone/[Rr]esource")
list(FILTER sources EXCLUDE REGEX "SPVRemapper")
list(TRANSFORM sources PREPEND ${glslang}/)
add_library(glslang ${sources})
target_include_directories(glslang PRIVATE ${glslang})
target_compile_definitions(glslang PRIVATE GLSLANG_OSINCLUDE_UNIX ENABLE_OPT=0)
# Each function calls a hook as it begins, by which src/host/wasm/glslang_module.c watches the time.
target_compile_options(glslang PRIVATE -std=c++17 -Os -fno-exceptions -fno-rtti
                       -finstrument-function-entry-bare)
