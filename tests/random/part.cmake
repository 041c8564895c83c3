# The generator of random shaders, for the C tests and, as a program, for the browser tests.
add_library(random OBJECT EXCLUDE_FROM_ALL tests/random/statements.c tests/random/values.c)
target_include_directories(random PUBLIC tests)
target_link_libraries(random PUBLIC core)

add_executable(scrim-random EXCLUDE_FROM_ALL tests/random/print.c)
target_link_libraries(scrim-random PRIVATE random)
if(TARGET scrim-tests)
  target_link_libraries(scrim-tests PRIVATE random)
endif()
