add_executable(scrim-describe EXCLUDE_FROM_ALL bench/frames/describe.c)
target_link_libraries(scrim-describe PRIVATE core)
