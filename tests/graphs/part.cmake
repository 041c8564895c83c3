# The executors' suite, for the C tests and, as a program, for the browser tests.
add_library(graphs OBJECT EXCLUDE_FROM_ALL tests/graphs/graphs.c)
target_include_directories(graphs PUBLIC tests)
target_link_libraries(graphs PUBLIC core)

add_executable(scrim-graphs EXCLUDE_FROM_ALL tests/graphs/print.c)
target_link_libraries(scrim-graphs PRIVATE graphs)
