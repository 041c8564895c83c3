include(cmake/toolchain.cmake)
require_version(CMake ${CMAKE_VERSION} 4.4 "Get it from https://cmake.org/download or conda-forge.")
cmake_minimum_required(VERSION 4.4)
project(scrim VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Compiles a fragment shader into a web page background")
require_compiler()
require_node()

option(SCRIM_SANITIZE "Build with ASan and UBSan" OFF)

set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wvla -ffp-contract=off)
if(CMAKE_C_COMPILER_ID MATCHES Clang)
  # Rows of tables leave out their last fields, which Clang warns of even where GCC does not.
  add_compile_options(-Wno-missing-field-initializers)
endif()
if(SCRIM_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
else()
  add_compile_options(-O2)
endif()

include(cmake/assets.cmake)

# The library is compiled once, then linked into the program, the tests and libscrim.
# Each host adds its own sources and libraries.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/(cli/[^/]+|host/([^/]+/)?[^/]+)$")
add_library(core STATIC ${library_sources} src/host/threads.c ${assets_source})
target_include_directories(core PUBLIC include src)
target_compile_definitions(core PRIVATE SCRIM_VERSION="${PROJECT_VERSION}")

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(scrim ${cli_sources})
target_link_libraries(scrim PRIVATE core)

# A folder that needs its own flags, libraries or programs says so in a part.cmake.
enable_testing()
file(GLOB_RECURSE parts CONFIGURE_DEPENDS src/part.cmake)
if(NOT EMSCRIPTEN)
  file(GLOB_RECURSE others CONFIGURE_DEPENDS bench/part.cmake packaging/part.cmake tests/part.cmake)
  list(APPEND parts ${others})
endif()
foreach(part IN LISTS parts)
  include(${part})
endforeach()
