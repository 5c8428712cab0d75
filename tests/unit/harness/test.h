/* cmocka, with tests that list themselves so that none can be left out. */
#pragma once

#include "base/coarse_roots.h"
#include "base/color.h"
#include "base/memory.h"

#include <rglight.h>

#include <setjmp.h>

#include <cmocka.h>

/* The name is the byte reader's. */
#undef skip

void register_test(const char *name, CMUnitTestFunction function);

#define TEST(name)                                                                                 \
    static void name(void **state);                                                                \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        register_test(#name, name);                                                                \
    }                                                                                              \
    static void name(void **state __attribute__((unused)))

#define assert_ok(call) assert_int_equal(call, RGL_OK)
#define assert_bad_argument(call) assert_int_equal(call, RGL_ERROR_ARGUMENT)

/* Floats are compared by their bits: the arithmetic is specified that closely. */
#define assert_bits(value, bits) assert_int_equal((uint32_t)float_bits(value), bits)
#define assert_same_float(a, b) assert_int_equal(float_bits(a), float_bits(b))
#define assert_same_vector(a, b)                                                                   \
    (assert_same_float((a).x, (b).x), assert_same_float((a).y, (b).y),                             \
     assert_same_float((a).z, (b).z))

#define assert_indices(items, count, ...)                                                          \
    (assert_int_equal(count, COUNT_OF(((uint32_t[]){__VA_ARGS__}))),                               \
     assert_memory_equal(items, ((uint32_t[]){__VA_ARGS__}), (count) * sizeof(uint32_t)))
