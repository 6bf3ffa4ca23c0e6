/* What any unit test may need. cmocka.h must follow these standard headers. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/*
 * A number below `bound`, from a sequence that `*seed` fixes, so a failing run can be repeated.
 * It is Knuth's linear congruential generator, whose high bits are the good ones.
 */
static inline int seeded_below(uint64_t *seed, int bound)
{
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (int)((*seed >> 33) % (uint64_t)bound);
}
