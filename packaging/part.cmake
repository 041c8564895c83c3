# libscrim, `make install` and `make package`.
if(SCRIM_SANITIZE)
  return()
endif()

include(GNUInstallDirs)

add_library(libscrim SHARED $<TARGET_OBJECTS:core>)
target_link_libraries(libscrim PRIVATE core)
set_target_properties(libscrim PROPERTIES OUTPUT_NAME scrim LINKER_LANGUAGE CXX
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
if(NOT APPLE)
  # glslang is linked in, and must not clash with a caller's own copy.
  target_link_options(libscrim PRIVATE -Wl,--exclude-libs,ALL)
endif()

file(RELATIVE_PATH pkgconfig_to_prefix /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
configure_file(packaging/scrim.pc.in scrim.pc @ONLY)

set(data ${CMAKE_INSTALL_DATADIR})
install(TARGETS scrim libscrim)
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/scrim.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES packaging/scrim.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/completions/scrim.bash DESTINATION ${data}/bash-completion/completions
        RENAME scrim)
install(FILES packaging/completions/scrim.zsh DESTINATION ${data}/zsh/site-functions RENAME _scrim)
install(FILES packaging/completions/scrim.fish DESTINATION ${data}/fish/vendor_completions.d)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs/ TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The scrim authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "scrim builds drop-in WebGPU and WebGL 2 backgrounds from Shadertoy, GLSL or
WGSL shaders, and curved galleries from folders of photos.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# These are loaded on first use, so dpkg-shlibdeps does not see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libvips42 | libvips42t64, libmicrohttpd12 | libmicrohttpd12t64")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "ffmpeg, libheif-plugin-libde265, libheif-plugin-dav1d, libheif-plugin-aomenc")
include(CPack)
