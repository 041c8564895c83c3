configure_file(${pcre2}/src/pcre2.h.generic pcre2/pcre2.h COPYONLY)
configure_file(${pcre2}/src/config.h.generic pcre2/config.h COPYONLY)
configure_file(${pcre2}/src/pcre2_chartables.c.dist pcre2/chartables.c COPYONLY)

file(GLOB sources ${pcre2}/src/pcre2_*.c)
list(FILTER sources EXCLUDE REGEX "_(dftables|fuzzsupport|jit_(match|misc|test)|printint|ucptables)")
add_library(pcre2 ${sources} ${PROJECT_BINARY_DIR}/pcre2/chartables.c)
target_include_directories(pcre2 PRIVATE ${PROJECT_BINARY_DIR}/pcre2 ${pcre2}/src)
target_compile_definitions(pcre2 PRIVATE HAVE_CONFIG_H HAVE_MEMMOVE PCRE2_CODE_UNIT_WIDTH=8
                           SUPPORT_PCRE2_8 SUPPORT_UNICODE)
target_compile_options(pcre2 PRIVATE -Os -pthread)
