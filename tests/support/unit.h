// What every C test includes.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/log.h"

// A test gets a fresh arena and log, freed when it ends: TEST(name) { ... arena ... log ... }
#define TEST(name)                                   \
    static void name##_body(Arena *arena, Log *log); \
    static void name(void **state) {                 \
        (void)state;                                 \
        g_autoptr(Arena) arena = arena_new();        \
        g_autoptr(Log) log = scrim_log_new();        \
        name##_body(arena, log);                     \
    }                                                \
    static void name##_body([[maybe_unused]] Arena *arena, [[maybe_unused]] Log *log)

// Ends tests/unit/.../test_NAME.c: SUITE(test_NAME, cmocka_unit_test(one), ...)
#define SUITE(name, ...)                                                    \
    int name(int, char *[]) {                                               \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                    \
        return cmocka_run_group_tests_name(#name, tests, nullptr, nullptr); \
    }

#define assert_contains(text, part)                                                       \
    do {                                                                                  \
        const char *whole_text = (text);                                                  \
        if (!whole_text || !strstr(whole_text, part))                                     \
            fail_msg("\"%s\" is not in:\n%s", part, whole_text ? whole_text : "nullptr"); \
    } while (0)

#define assert_no_error(log)                                               \
    do {                                                                   \
        const ScrimMessage *first_error = log_first_error(log);            \
        if (first_error)                                                   \
            fail_msg("line %d: %s", first_error->line, first_error->text); \
    } while (0)

#define assert_error(log, expected_line, part)                       \
    do {                                                             \
        assert_non_null(log_first_error(log));                       \
        assert_contains(log_first_error(log)->text, part);           \
        assert_int_equal(log_first_error(log)->line, expected_line); \
    } while (0)
