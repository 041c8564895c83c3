# Embeds the browser code, the effects and scrim's own shader code; see src/base/assets.h.
file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     web/* effects/* src/*.wgsl src/*.glsl)
list(FILTER assets EXCLUDE REGEX "^web/playground/")

# The modules that backgrounds' scripts are made of, as the assets compact/PATH and readable/PATH.
file(GLOB parts CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} web/runtime/parts/*.js)
file(GLOB_RECURSE runtime_modules CONFIGURE_DEPENDS web/shared/* web/runtime/*)
list(TRANSFORM parts PREPEND compact/ OUTPUT_VARIABLE bundles)
list(TRANSFORM parts PREPEND readable/ OUTPUT_VARIABLE readable_bundles)
list(APPEND bundles ${readable_bundles})
add_custom_command(
  OUTPUT ${bundles}
  COMMAND node scripts/bundle-parts.js ${PROJECT_BINARY_DIR} ${parts}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  DEPENDS ${runtime_modules} scripts/bundle-parts.js
  COMMENT "Bundling the runtime"
  VERBATIM)

file(GLOB_RECURSE gallery_modules CONFIGURE_DEPENDS
     web/shared/* web/gallery/*.js web/gallery/scene.*)
add_custom_command(
  OUTPUT compact/gallery.js
  COMMAND node scripts/bundle-gallery.js web/gallery/element.js
          ${PROJECT_BINARY_DIR}/compact/gallery.js
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  DEPENDS ${gallery_modules} scripts/bundle-gallery.js
  COMMENT "Bundling compact/gallery.js"
  VERBATIM)
list(APPEND bundles compact/gallery.js)

set(texts "")
set(rows "")
foreach(path IN LISTS assets bundles)
  string(MAKE_C_IDENTIFIER ${path} name)
  string(APPEND texts "static const unsigned char ${name}[] = {\n#embed <${path}> suffix(,)\n0};\n")
  string(APPEND rows "    {\"${path}\", (const char *)${name}, sizeof ${name} - 1},\n")
endforeach()

set(assets_source ${PROJECT_BINARY_DIR}/assets.c)
file(CONFIGURE OUTPUT ${assets_source} CONTENT
     "#include \"base/assets.h\"\n\n${texts}\nconst Asset ASSETS[] = {\n${rows}    {},\n};\n")
list(TRANSFORM bundles PREPEND ${PROJECT_BINARY_DIR}/)
set_source_files_properties(
  ${assets_source} PROPERTIES
  OBJECT_DEPENDS "${bundles}"
  COMPILE_OPTIONS "--embed-dir=${PROJECT_SOURCE_DIR};--embed-dir=${PROJECT_BINARY_DIR}")
