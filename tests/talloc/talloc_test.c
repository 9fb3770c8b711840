/* These run on whichever talloc the build has, so src/talloc is held to what the real one does. */
#include "support/support.h"

#include <talloc.h>

enum { PIECES = 24, ROUNDS = 20000, NO_OWNER = -1 };

/* The model. Each piece is filled with its own number, and the first is the root. */
static struct piece {
    char *memory;
    size_t size;
    int owner;
} pieces[PIECES];

static bool
is_within(int piece, int owner)
{
    while (piece != NO_OWNER && piece != owner)
        piece = pieces[piece].owner;
    return piece == owner;
}

static void
assert_as_modelled(int owner)
{
    size_t blocks = 0, size = 0;
    for (int i = 0; i < PIECES; i++) {
        blocks += pieces[i].memory && is_within(i, owner);
        size += pieces[i].memory && is_within(i, owner) ? pieces[i].size : 0;
    }
    assert_int_equal(talloc_total_blocks(pieces[owner].memory), blocks);
    assert_int_equal(talloc_total_size(pieces[owner].memory), size);
    for (size_t i = 0; i < pieces[owner].size; i++)
        assert_int_equal(pieces[owner].memory[i], owner);
}

static void
resize(int number, size_t size)
{
    struct piece *piece = &pieces[number];
    piece->memory = talloc_realloc(pieces[piece->owner].memory, piece->memory, char, size);
    if (size > piece->size)
        memset(piece->memory + piece->size, number, size - piece->size);
    piece->size = size;
}

static void
free_piece(int number)
{
    talloc_free(pieces[number].memory);
    for (int i = 0; i < PIECES; i++) {
        if (pieces[i].memory && is_within(i, number))
            pieces[i].memory = NULL;
    }
}

TEST(pieces_follow_their_owners_through_every_change)
{
    uint64_t seed = 7;
    pieces[0] = (struct piece){talloc_new(NULL), 0, NO_OWNER};
    for (int round = 0; round < ROUNDS; round++) {
        int number = 1 + (int)(next_random(&seed) % (PIECES - 1));
        int owner = (int)(next_random(&seed) % PIECES), action = (int)(next_random(&seed) % 8);
        struct piece *piece = &pieces[number];
        owner = pieces[owner].memory ? owner : 0;
        if (!piece->memory)
            *piece = (struct piece){.owner = owner};
        if (!piece->memory || action < 4) {
            resize(number, 1 + next_random(&seed) % 300);
        } else if (action == 4) {
            free_piece(number);
        } else if (!is_within(owner, number)) {
            talloc_reparent(pieces[piece->owner].memory, pieces[owner].memory, piece->memory);
            piece->owner = owner;
        }
        assert_as_modelled(pieces[owner].memory ? owner : 0);
    }
    free_piece(0);
}

TEST(what_is_too_large_is_refused_and_changes_nothing)
{
    int *numbers = talloc_zero(NULL, int);
    assert_null(talloc_size(numbers, 256 << 20));
    assert_null(talloc_realloc(NULL, numbers, int, (1U << 30) + 1)); /* 4 bytes, in 32 bits */
    assert_int_equal(*numbers, 0);
    assert_int_equal(talloc_total_blocks(numbers), 1);
    talloc_free(numbers);
}

TEST(strings_are_copied_cut_and_extended)
{
    void *owner = talloc_new(NULL);
    assert_string_equal(talloc_strndup(owner, "shader", 5), "shade");
    assert_string_equal(talloc_strdup(owner, ""), "");
    assert_null(talloc_strdup(owner, NULL));
    char *text = talloc_asprintf(owner, "%s:%d", "a.frag", 3);
    assert_string_equal(talloc_asprintf_append_buffer(text, ": %zu", (size_t)40), "a.frag:3: 40");
    assert_int_equal(talloc_total_blocks(owner), 4);
    talloc_free(owner);
}

RUN_TESTS(cmocka_unit_test(pieces_follow_their_owners_through_every_change),
          cmocka_unit_test(what_is_too_large_is_refused_and_changes_nothing),
          cmocka_unit_test(strings_are_copied_cut_and_extended))
