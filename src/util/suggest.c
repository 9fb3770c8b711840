#include "util/suggest.h"

#include "util/text.h"

enum { LONGEST_NAME = 64, CASE_COST = 1, EDIT_COST = 3 };

static unsigned
replacement_cost(char a, char b)
{
    const char case_bit = 'a' ^ 'A';
    bool is_letter = (a | case_bit) >= 'a' && (a | case_bit) <= 'z';
    return a == b ? 0 : is_letter && (a ^ b) == case_bit ? CASE_COST : EDIT_COST;
}

/* Edit distance, where swapping two neighbours is one edit. Three rows of the table suffice. */
static unsigned
distance_between(const char *a, size_t a_length, const char *b, size_t b_length)
{
    unsigned rows[3][LONGEST_NAME + 1] = {{0}};
    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = (unsigned)j * EDIT_COST;
    for (size_t i = 1; i <= a_length; i++) {
        unsigned *row = rows[i % 3];
        const unsigned *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = (unsigned)i * EDIT_COST;
        for (size_t j = 1; j <= b_length; j++) {
            unsigned replaced = above[j - 1] + replacement_cost(a[i - 1], b[j - 1]);
            unsigned shifted = MIN(above[j], row[j - 1]) + EDIT_COST;
            row[j] = MIN(replaced, shifted);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = MIN(row[j], two_above[j - 2] + EDIT_COST);
        }
    }
    return rows[a_length % 3][b_length];
}

void
suggestion_offer(struct suggestion *suggestion, const char *name)
{
    size_t length = strlen(suggestion->misspelt), name_length = strlen(name);
    /* One edit for every three letters, and two at the most, leaves a name recognisable. */
    size_t edits = MIN(length / 3, 2);
    if (MAX(length, name_length) > LONGEST_NAME ||
        MAX(length, name_length) - MIN(length, name_length) > edits)
        return;
    unsigned distance = distance_between(suggestion->misspelt, length, name, name_length);
    if (distance > 0 && distance < (edits + 1) * EDIT_COST &&
        (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}

static void
take(struct name_sink *sink, const char *name)
{
    suggestion_offer((struct suggestion *)sink, name);
}

struct suggestion
suggestion_for(const char *misspelt)
{
    return (struct suggestion){{take}, .misspelt = misspelt};
}

const char *
suggestion_text(const struct suggestion *suggestion, struct arena *arena)
{
    return suggestion->best ? arena_format(arena, "; did you mean '%s'?", suggestion->best) : "";
}
