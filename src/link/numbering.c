/* The numbers that are taken, as a sorted array of runs which is searched by halves. */
#include "link/numbering.h"

struct run {
    uint64_t first, end;
    const void *owner;
};

/* How many runs end at or before the number. */
static uint32_t
count_before(const struct numbering *numbering, uint64_t number)
{
    uint32_t low = 0, high = numbering->runs.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (numbering->runs.items[middle].end <= number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void
insert(struct numbering *numbering, uint32_t at, struct run run)
{
    VECTOR_RESERVE(numbering->arena, &numbering->runs, 1);
    memmove(numbering->runs.items + at + 1, numbering->runs.items + at,
            (numbering->runs.count++ - at) * sizeof run);
    numbering->runs.items[at] = run;
}

const void *
numbering_take(struct numbering *numbering, uint32_t first, uint32_t count, const void *owner)
{
    const void *clash = NULL;
    uint64_t end = (uint64_t)first + count;
    for (uint64_t next = first; next < end;) {
        uint32_t at = count_before(numbering, next);
        struct run after =
            at < numbering->runs.count ? numbering->runs.items[at] : (struct run){end, end, NULL};
        if (after.first > next)
            insert(numbering, at, (struct run){next, MIN(after.first, end), owner});
        if (after.first < end && !clash)
            clash = after.owner;
        next = after.end;
    }
    return clash;
}

uint64_t
numbering_choose(struct numbering *numbering, uint32_t least, uint32_t count, const void *owner)
{
    uint64_t first = MAX(numbering->first_free, least);
    uint32_t at = count_before(numbering, first);
    for (; at < numbering->runs.count && numbering->runs.items[at].first < first + count; at++) {
        if (numbering->runs.items[at].first <= numbering->first_free)
            numbering->first_free = numbering->runs.items[at].end;
        first = numbering->runs.items[at].end;
    }
    insert(numbering, at, (struct run){first, first + count, owner});
    return first;
}
