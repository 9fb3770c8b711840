#include "link/numbering.h"
#include "support/support.h"

enum { NUMBERS = 512, ROUNDS = 200, STEPS = 30, LONGEST = 6 };

static bool
is_free(const bool *taken, uint64_t first, uint32_t count)
{
    return !memchr(taken + first, true, count);
}

TEST(it_behaves_as_a_plain_table_does)
{
    uint64_t seed = 1;
    for (unsigned round = 0; round < ROUNDS; round++) {
        struct numbering numbering = {.arena = &bench->arena};
        bool taken[NUMBERS] = {false};
        for (unsigned step = 0; step < STEPS; step++) {
            uint32_t count = 1 + (uint32_t)(next_random(&seed) % LONGEST), first = 0;
            if (next_random(&seed) % 2) {
                first = (uint32_t)(next_random(&seed) % (NUMBERS / 8));
                assert_int_equal(numbering_take(&numbering, first, count, taken) == NULL,
                                 is_free(taken, first, count));
            } else {
                while (!is_free(taken, first, count))
                    first++;
                assert_int_equal(numbering_choose(&numbering, 0, count, taken), first);
            }
            memset(taken + first, true, count);
        }
    }
}

RUN_TESTS(WITH(it_behaves_as_a_plain_table_does))
