# One program holds the C tests: tests/unit/test_NAME.c runs as `scrim-tests test_NAME`.
pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(NOT CMOCKA_FOUND)
  return()
endif()

file(GLOB_RECURSE suites CONFIGURE_DEPENDS tests/unit/test_*.c)
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS tests/unit/*.c tests/support/*.c)
list(TRANSFORM suites REPLACE ".*/" "")
create_test_sourcelist(driver test_driver.c ${suites})

add_executable(scrim-tests EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/test_driver.c ${test_sources})
target_include_directories(scrim-tests PRIVATE tests)
target_compile_definitions(scrim-tests PRIVATE TESTS_FOLDER="${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(scrim-tests PRIVATE core graphs PkgConfig::CMOCKA)

foreach(suite IN LISTS suites)
  cmake_path(GET suite STEM name)
  add_test(NAME ${name} COMMAND scrim-tests ${name})
endforeach()
