# What Meson would have found out about wasm32.
block()
  string(REGEX MATCH "([0-9]+)\\.([0-9]+)\\.([0-9]+)$" _ ${glib})
  set(GLIB_MAJOR_VERSION ${CMAKE_MATCH_1})
  set(GLIB_MINOR_VERSION ${CMAKE_MATCH_2})
  set(GLIB_MICRO_VERSION ${CMAKE_MATCH_3})

  function(integer name type modifier)
    set(g${name} ${type} PARENT_SCOPE)
    set(g${name}_modifier \"${modifier}\" PARENT_SCOPE)
    set(g${name}_format \"${modifier}i\" PARENT_SCOPE)
    set(gu${name}_format \"${modifier}u\" PARENT_SCOPE)
  endfunction()
  integer(int16 short h)
  integer(int32 int "")
  integer(int64 "long long" ll)
  integer(intptr long l)
  integer(ssize long l)

  set(facts
      gint64_constant "(val##LL)" guint64_constant "(val##ULL)"
      gsize_modifier [["l"]] gsize_format [["lu"]] glib_msize_type LONG
      glib_size_type_define long glib_intptr_type_define long
      glib_void_p 4 glib_long 4 glib_size_t 4 glib_ssize_t 4
      gintbits 32 glongbits 32 gsizebits 32
      g_byte_order G_LITTLE_ENDIAN g_bs_native LE g_bs_alien BE
      glib_os "#define G_OS_UNIX" glib_vacopy "#define G_VA_COPY va_copy" g_threads_impl_def POSIX
      g_pid_type int g_dir_separator / g_searchpath_separator :
      g_pollin 1 g_pollpri 2 g_pollout 4 g_pollerr 8 g_pollhup 16 g_pollnval 32
      GLIB_HAVE_ALLOCA_H 1 GLIB_USING_SYSTEM_PRINTF 1 G_ATOMIC_LOCK_FREE 1)
  while(facts)
    list(POP_FRONT facts name value)
    set(${name} ${value})
  endwhile()

  file(READ ${glib}/glib/glibconfig.h.in template)
  string(REPLACE "#mesondefine" "#cmakedefine" template "${template}")
  file(CONFIGURE OUTPUT ${made}/glibconfig.h CONTENT "${template}" @ONLY)
endblock()
install(FILES ${glib}/glib/glib.h TYPE INCLUDE)
install(DIRECTORY ${glib}/glib TYPE INCLUDE FILES_MATCHING PATTERN *.h PATTERN tests EXCLUDE)

# Text and containers, and what they call. The rest of GLib is for the system.
set(sources
    array atomic backtrace base64 bitlock bytes charset checksum convert dataset date datetime environ error
    fileutils gettext hash hostutils lib-init list main mappedfile markup mem messages option pattern printf
    qsort quark queue rand refcount regex shell slice slist stdio strfuncs string stringchunk
    strvbuilder testutils thread thread-posix timer timezone translit tree unibreak unicollate unidecomp
    uniprop uri utf8 utils)
list(TRANSFORM sources REPLACE ".+" "${glib}/glib/g\\0.c")
add_library(glib ${sources} ${glib}/glib/libcharset/localcharset.c)
configure_file(glib_config.h glib/config.h COPYONLY)
target_include_directories(glib PRIVATE ${PROJECT_BINARY_DIR}/glib ${glib} ${glib}/glib
                           ${PROJECT_BINARY_DIR}/pcre2)
target_compile_options(glib PRIVATE -std=gnu11 -O2 -pthread)
