# Embeds the browser code, the effects and scrim's own shader code; see src/base/assets.h.
file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     web/* effects/* src/*.wgsl src/*.glsl)

# The modules that scripts are made of. Each is bundled with what it imports, twice, as the assets
# compact/PATH and readable/PATH. A bundle leaves its exports in a variable named as its file is.
file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} web/*/parts/*.js)
file(GLOB_RECURSE modules CONFIGURE_DEPENDS web/*)

set(esbuild ${PROJECT_SOURCE_DIR}/node_modules/.bin/esbuild)
set(compact_flags --minify)
set(bundles "")
foreach(form compact readable)
  foreach(entry IN LISTS entries)
    cmake_path(GET entry STEM name)
    add_custom_command(
      OUTPUT ${form}/${entry}
      COMMAND ${esbuild} ${entry} --bundle --format=iife --global-name=${name} --target=es2022
              --loader:.css=text --loader:.frag=text --loader:.vert=text --loader:.wgsl=text
              ${${form}_flags} --log-level=warning --outfile=${PROJECT_BINARY_DIR}/${form}/${entry}
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
      DEPENDS ${modules}
      COMMENT "Bundling ${form}/${entry}"
      VERBATIM)
    list(APPEND bundles ${form}/${entry})
  endforeach()
endforeach()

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
