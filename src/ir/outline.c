#include "ir/outline.h"

#include "util/sorted.h"

#include <stdlib.h>

RARE void
ir_outline_mark(struct arena *arena, ir_outline *outline, ir_landmark landmark)
{
    VECTOR_PUSH(arena, &outline->landmarks, landmark);
}

RARE uint32_t
ir_outline_open(struct arena *arena, ir_outline *outline, uint32_t parent, source_place start)
{
    VECTOR_PUSH(arena, &outline->scopes, (ir_lexical_scope){.parent = parent, .start = start});
    return outline->scopes.count - 1;
}

RARE ir_outline *
ir_outline_create(struct arena *arena)
{
    ir_outline *outline = ARENA_NEW(arena, ir_outline);
    ir_outline_open(arena, outline, 0, 0);
    ir_outline_mark(arena, outline, (ir_landmark){0});
    return outline;
}

/* All that a macro expands to has one place. Of its scopes, the outermost comes last, and counts.
 */
static int
compare_landmarks(const void *first, const void *second)
{
    const ir_landmark *a = first, *b = second;
    return a->place != b->place ? COMPARE(a->place, b->place) : COMPARE(b->scope, a->scope);
}

RARE void
ir_outline_sort(ir_outline *outline)
{
    qsort(outline->landmarks.items, outline->landmarks.count, sizeof(ir_landmark),
          compare_landmarks);
}

RARE void
ir_outline_append(struct arena *arena, ir_outline *outline, const ir_outline *other,
                  source_place shift)
{
    uint32_t before = outline->scopes.count - 1; /* the global scope is common to both */
    for (uint32_t i = 0; i < other->scopes.count; i++) {
        const ir_lexical_scope *scope = &other->scopes.items[i];
        if (i > 0)
            VECTOR_PUSH(arena, &outline->scopes,
                        (ir_lexical_scope){.parent = scope->parent ? scope->parent + before : 0,
                                           .start = scope->start + shift,
                                           .name = scope->name,
                                           .end = scope->end ? scope->end + shift : 0});
        for (uint32_t j = 0; j < scope->constants.count; j++) {
            ir_named_constant constant = scope->constants.items[j];
            constant.place += shift;
            VECTOR_PUSH(arena, &outline->scopes.items[i ? i + before : 0].constants, constant);
        }
    }
    for (uint32_t i = 1; i < other->landmarks.count; i++) {
        ir_landmark landmark = other->landmarks.items[i];
        ir_outline_mark(
            arena, outline,
            (ir_landmark){landmark.place + shift, landmark.scope ? landmark.scope + before : 0});
    }
}

ir_landmark
ir_outline_find(const ir_outline *outline, source_place place)
{
    return outline->landmarks.items[COUNT_UP_TO(outline->landmarks, place) - 1];
}
