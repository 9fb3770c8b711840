#include "support/support.h"
#include "util/atom.h"
#include "util/decimal.h"
#include "util/suggest.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <talloc.h>

TEST(an_arena_aligns_and_keeps_what_it_gave)
{
    char *pieces[200];
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        pieces[i] = memset(arena_alloc(&bench->arena, i * i + 1), (int)i, i * i + 1);
        assert_int_equal((uintptr_t)pieces[i] % ARENA_ALIGNMENT, 0);
    }
    for (size_t i = 0; i < COUNT_OF(pieces); i++)
        assert_true(pieces[i][0] == (char)i && pieces[i][i * i] == (char)i);
}

TEST(a_reset_arena_gives_each_byte_once)
{
    uint64_t seed = 7;
    for (int round = 0; round < 20; round++) {
        struct {
            char *bytes;
            size_t size;
        } pieces[40];
        for (size_t i = 0; i < COUNT_OF(pieces); i++) {
            pieces[i].size = 1 + next_random(&seed) % (1U << next_random(&seed) % 22);
            pieces[i].bytes =
                memset(arena_alloc(&bench->arena, pieces[i].size), (int)i, pieces[i].size);
        }
        for (size_t i = 0; i < COUNT_OF(pieces); i++)
            assert_true(pieces[i].bytes[0] == (char)i &&
                        pieces[i].bytes[pieces[i].size - 1] == (char)i);
        arena_reset(&bench->arena);
    }
}

TEST(a_reset_arena_keeps_only_so_much)
{
    for (int i = 0; i < 100; i++)
        arena_alloc(&bench->arena, 1 << 20);
    arena_reset(&bench->arena);
    assert_true(talloc_total_size(bench->arena.owner) < 9 << 20);
}

static void
fill(struct arena *arena, size_t total, size_t piece)
{
    for (size_t done = 0; done < total; done += piece)
        memset(arena_alloc(arena, piece), 1, piece);
}

TEST(arenas_that_take_turns_hold_no_more_than_one)
{
    enum { TOTAL = 1 << 20 };
    struct arena other;
    arena_init(&other, bench->arena.owner, &bench->pool);
    for (size_t piece = 1 << 10; piece <= TOTAL; piece *= 2) {
        struct arena *arena = piece % 3 == 1 ? &other : &bench->arena;
        fill(arena, TOTAL, piece);
        assert_true(talloc_total_size(other.owner) < TOTAL + TOTAL / 2);
        arena_reset(arena);
    }
}

TEST(what_is_released_makes_room_but_its_neighbours_stay)
{
    enum { LARGE = 1 << 20 };
    const char *first = arena_string(&bench->arena, "a", 1),
               *second = arena_string(&bench->arena, "b", 1);
    arena_release(&bench->arena, first);
    for (int i = 0; i < 10; i++)
        arena_release(&bench->arena, memset(arena_alloc(&bench->arena, LARGE), i, LARGE));
    fill(&bench->arena, LARGE / 16, 64);
    assert_true(talloc_total_size(bench->arena.owner) < 2 * (size_t)LARGE);
    assert_string_equal(second, "b");
}

TEST(a_size_beyond_32_bits_does_not_wrap)
{
    bench->pool.budget = 1 << 30;
    if (setjmp(bench->pool.escape) == ESCAPE_NONE) {
        ARENA_ARRAY(&bench->arena, uint64_t, (1U << 29) + 1);
        fail_test("the allocation returned");
    }
}

TEST(running_out_of_memory_jumps)
{
    switch (setjmp(bench->pool.escape)) {
    case ESCAPE_NONE:
        arena_alloc(&bench->arena, (size_t)1 << 30); /* more than talloc gives at once */
        fail_test("the allocation returned");
    case ESCAPE_OUT_OF_MEMORY:
        break;
    default:
        fail_test("the wrong reason");
    }
}

TEST(maps_and_atoms_survive_growing)
{
    struct map map = {.arena = &bench->arena};
    struct atom_table atoms = {.arena = &bench->arena};
    for (unsigned i = 0; i < 3000; i++)
        map_at(&map, atom_of(&atoms, arena_format(&bench->arena, "name%u", i)), i % 3)->number =
            i + 1;
    for (unsigned i = 0; i < 3000; i++) {
        const struct atom *atom = atom_of(&atoms, arena_format(&bench->arena, "name%u", i));
        assert_int_equal(map_get(&map, atom, i % 3).number, i + 1);
        assert_int_equal(map_get(&map, atom, 3).number, 0);
    }
    assert_int_equal(atoms.count, 3000);
}

TEST(every_byte_and_the_length_tell_atoms_apart)
{
    struct atom_table atoms = {.arena = &bench->arena};
    for (int round = 0; round < 2; round++) {
        for (size_t length = 1; length <= 30; length++) {
            for (size_t odd = 0; odd <= length; odd++) {
                char text[40] = {0};
                text[odd] = 'x'; /* at last beyond the end, where it must not count */
                const struct atom *atom = atom_intern(&atoms, text, length);
                assert_ptr_equal(atom_intern_padded(&atoms, text, length), atom);
                assert_memory_equal(atom->text, text, length);
            }
        }
        assert_int_equal(atoms.count, 30 * 31 / 2 + 30);
    }
}

TEST(a_sorted_table_has_each_of_its_names_and_no_other)
{
    static const char rows[][16] = {"a",           "ab",         "b", "textureGrad",
                                    "textureGrid", "textureLod", "z"};
    static const char others[][16] = {"", "aa", "c", "textureG", "textureGrids", "zz"};
    for (size_t count = 1; count <= COUNT_OF(rows); count++) {
        for (size_t i = 0; i < COUNT_OF(rows); i++)
            assert_ptr_equal(sorted_find(rows, count, sizeof *rows, rows[i]),
                             i < count ? rows[i] : NULL);
        for (size_t i = 0; i < COUNT_OF(others); i++)
            assert_null(sorted_find(rows, count, sizeof *rows, others[i]));
    }
}

TEST(places_count_joined_lines_and_every_line_end)
{
    const char text[] = "\xef\xbb\xbf"
                        "a\\\r\nb\rc\n d";
    struct source_file *file = sources_add(&bench->sources, "f", text, sizeof text);
    size_t size;
    const char *joined = source_join_lines(&bench->sources, file, &size);
    assert_string_equal(joined, "ab\rc\n d");
    const unsigned expected[][3] = {{'a', 1, 1}, {'b', 2, 1}, {'c', 3, 1}, {'d', 4, 2}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        struct source_location location = sources_locate(
            &bench->sources,
            file->start + (source_place)(strchr(joined, (int)expected[i][0]) - joined));
        assert_int_equal(location.line, expected[i][1]);
        assert_int_equal(location.column, expected[i][2]);
    }
}

TEST(decimals_round_as_the_c_library_does)
{
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        seed = seed * 6364136223846793005U + 1442695040888963407U;
        char text[64];
        snprintf(text, sizeof text, "%u.%llue%d", (unsigned)(seed >> 59),
                 (unsigned long long)(seed >> (seed >> 20 & 63)),
                 (int)(seed >> 30 & 127) % (i % 2 ? 100 : 4) - 55 * (i % 2));
        double wide, narrow;
        assert_string_equal(decimal_read(text, true, &wide), "");
        decimal_read(text, false, &narrow);
        if (wide != strtod(text, NULL) || narrow != strtof(text, NULL))
            fail_test("%s is misread", text);

        struct text written = {.arena = &bench->arena};
        decimal_write(&written, wide, true);
        assert_true(strtod(text_string(&written), NULL) == wide);
    }
}

/* Where to round to a double first, or to go by the first digits, would give the other float. */
TEST(decimals_near_a_tie_round_once)
{
    uint64_t seed = 3;
    for (int i = 0; i < 20000; i++) {
        float low = ldexpf((float)(next_random(&seed) % (1 << 23) + (1 << 23)), i % 276 - 172);
        double tie = ((double)low + nextafterf(low, INFINITY)) / 2, value;
        char text[64];
        snprintf(text, sizeof text, "%.*e", 8 + (int)(next_random(&seed) % 16), tie);
        decimal_read(text, false, &value);
        if (value != strtof(text, NULL))
            fail_test("%s is misread", text);
    }
}

TEST(a_digit_far_out_breaks_a_tie)
{
    struct text text = {.arena = &bench->arena};
    double value;
    text_add(&text, "16777217.");
    text_repeat(&text, '0', 2000);
    decimal_read(text_string(&text), false, &value);
    assert_true(value == 16777216.0);
    text_add(&text, "1");
    decimal_read(text_string(&text), false, &value);
    assert_true(value == 16777218.0);
}

static const char *
suggested(const char *misspelt)
{
    static const char *const names[] = {"x", "color", "normal", "normalize", "Ambient"};
    struct suggestion suggestion = {.misspelt = misspelt};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        suggestion_offer(&suggestion, names[i]);
    return suggestion.best ? suggestion.best : "";
}

TEST(suggestions_are_near_or_absent)
{
    assert_string_equal(suggested("colour"), "color");
    assert_string_equal(suggested("nromalize"), "normalize");
    assert_string_equal(suggested("ambient"), "Ambient");
    assert_string_equal(suggested("y"), "");
    assert_string_equal(suggested("shadow"), "");
}

RUN_TESTS(WITH(an_arena_aligns_and_keeps_what_it_gave), WITH(a_reset_arena_gives_each_byte_once),
          WITH(a_reset_arena_keeps_only_so_much), WITH(running_out_of_memory_jumps),
          WITH(arenas_that_take_turns_hold_no_more_than_one),
          WITH(what_is_released_makes_room_but_its_neighbours_stay),
          WITH(a_size_beyond_32_bits_does_not_wrap),
          WITH(every_byte_and_the_length_tell_atoms_apart),
          WITH(a_sorted_table_has_each_of_its_names_and_no_other),
          WITH(decimals_near_a_tie_round_once), WITH(maps_and_atoms_survive_growing),
          WITH(places_count_joined_lines_and_every_line_end),
          WITH(decimals_round_as_the_c_library_does), WITH(a_digit_far_out_breaks_a_tie),
          WITH(suggestions_are_near_or_absent))
