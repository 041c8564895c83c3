# Refuses tools that are older than scrim needs, and says where newer ones are.
function(require_version tool found needed source)
  if(NOT found)
    message(FATAL_ERROR "scrim needs ${tool} ${needed} or later, and found none. ${source}")
  elseif(found VERSION_LESS needed)
    message(FATAL_ERROR "scrim needs ${tool} ${needed} or later, and found ${found}. ${source}")
  endif()
endfunction()

# Clang builds scrim as WebAssembly and on macOS. It has had #embed and constexpr since 19.
function(require_compiler)
  if(CMAKE_C_COMPILER_ID MATCHES Clang)
    require_version(Clang "${CMAKE_C_COMPILER_VERSION}" 19 "Get it from https://releases.llvm.org.")
  else()
    require_version(GCC "${CMAKE_C_COMPILER_VERSION}" 16
                    "Get it from https://gcc.gnu.org or conda-forge, and name it in CC and CXX.")
  endif()
endfunction()

function(require_node)
  execute_process(COMMAND node --print process.versions.node
                  OUTPUT_VARIABLE version OUTPUT_STRIP_TRAILING_WHITESPACE)
  require_version(Node.js "${version}" 26 "Get it from https://nodejs.org or conda-forge.")
endfunction()
