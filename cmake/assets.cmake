# Embeds the browser runtime, the effects and scrim's own shader code; see src/base/assets.h.
file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     web/* effects/* src/*.wgsl src/*.glsl)
list(TRANSFORM assets PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE asset_files)

set(assets_source ${PROJECT_BINARY_DIR}/assets.c)
add_custom_command(
  OUTPUT ${assets_source}
  COMMAND ${CMAKE_COMMAND} "-DASSETS=${assets}" -DOUTPUT=${assets_source} -P cmake/embed.cmake
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  DEPENDS ${asset_files} cmake/embed.cmake
  COMMENT "Embedding assets"
  VERBATIM)
