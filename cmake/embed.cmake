# Writes the files in ASSETS to OUTPUT as a C table.
set(rows "")
foreach(path IN LISTS ASSETS)
  file(SIZE ${path} size)
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  string(APPEND rows "    {\"${path}\", \"${bytes}\", ${size}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"base/assets.h\"\n\nconst Asset ASSETS[] = {\n${rows}    {0},\n};\n")
