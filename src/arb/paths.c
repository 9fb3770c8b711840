/*
 * Control flow as selects. A path that jumps waits at its junction. The paths that came first take
 * precedence there, so the walk goes on as if none had left: a loop's counter stays a constant,
 * even after a `break` that may or may not have been taken.
 */
#include "arb/walk.h"

RARE_FILE

struct arb_path *
arb_new_path(struct arb_walk *walk)
{
    size_t size = walk->cell_count * sizeof(struct arb_storage *);
    struct arb_path *path = walk->spare_paths;
    arb_spend(walk, path ? walk->cell_count / 8 : walk->cell_count);
    if (!path)
        return arena_zalloc(walk->stage->arena, sizeof *path + size);
    walk->spare_paths = path->next_spare;
    return path;
}

static void
release(struct arb_walk *walk, struct arb_path *path)
{
    path->next_spare = walk->spare_paths;
    walk->spare_paths = path;
}

struct arb_path *
arb_fork(struct arb_walk *walk)
{
    struct arb_path *path = arb_new_path(walk);
    memcpy(path->cells, walk->path->cells, walk->cell_count * sizeof(struct arb_storage *));
    walk->epoch++;
    return path;
}

arb_lane *
arb_writable(struct arb_walk *walk, uint32_t cell, const ir_type *type)
{
    struct arb_storage *old = walk->path->cells[cell];
    if (old && old->epoch == walk->epoch)
        return old->lanes;
    arb_spend(walk, type->components);
    size_t size = sizeof *old + type->components * sizeof(arb_lane);
    struct arb_storage *storage =
        old ? arena_copy(walk->stage->arena, old, size) : arena_zalloc(walk->stage->arena, size);
    storage->type = type;
    storage->epoch = walk->epoch;
    walk->path->cells[cell] = storage;
    return storage->lanes;
}

void
arb_overwrite(struct arb_walk *walk, const ir_type *type, arb_lane *lanes, arb_lane condition,
              const arb_lane *chosen)
{
    bool has_only_scalars = ir_is_scalar(ir_without_arrays(type));
    for (uint32_t offset = 0, width; offset < type->components; offset += width) {
        width = has_only_scalars ? MIN(type->components - offset, ARB_WIDTH)
                                 : arb_row_width(type, offset);
        arb_spend(walk, width);
        arb_put_vector(lanes + offset, arb_select(walk->graph, arb_scalar(condition),
                                                  arb_vector_at(chosen + offset, width),
                                                  arb_vector_at(lanes + offset, width)));
    }
}

/* The current path takes in those that are waiting. */
static void
merge(struct arb_walk *walk, struct arb_junction *junction)
{
    struct arb_path *waiting = junction->path;
    if (!waiting || !walk->path) {
        walk->path = waiting ? waiting : walk->path;
        return;
    }
    for (uint32_t cell = 0; cell < walk->cell_count; cell++) {
        struct arb_storage *earlier = waiting->cells[cell];
        if (!walk->path->cells[cell])
            walk->path->cells[cell] = earlier;
        else if (earlier && earlier != walk->path->cells[cell])
            arb_overwrite(walk, earlier->type, arb_writable(walk, cell, earlier->type),
                          junction->arrived, earlier->lanes);
    }
    release(walk, waiting);
}

/*
 * Whether control is here, given that it entered the junction's statement; or the shader, if NULL.
 */
static arb_lane
condition_within(struct arb_walk *walk, const struct arb_junction *junction)
{
    arb_graph *graph = walk->graph;
    arb_vector condition = arb_scalar(junction ? junction->guard : ARB_ONE);
    for (const struct arb_junction *inner = walk->innermost; inner != junction;
         inner = inner->outer) {
        arb_spend(walk, 1);
        condition = arb_and(graph, condition, arb_scalar(inner->guard));
        condition = arb_and(graph, condition, arb_not(graph, arb_scalar(inner->arrived)));
    }
    return condition.lanes[0];
}

void
arb_open(struct arb_walk *walk, struct arb_junction *junction)
{
    *junction = (struct arb_junction){.outer = walk->innermost,
                                      .guard = ARB_ONE,
                                      .arrived = ARB_ZERO,
                                      .declared = walk->declared.count};
    walk->innermost = junction;
}

void
arb_jump(struct arb_walk *walk, struct arb_junction *junction)
{
    if (!walk->path)
        return;
    arb_vector condition = arb_scalar(condition_within(walk, junction));
    merge(walk, junction);
    junction->arrived = arb_or(walk->graph, arb_scalar(junction->arrived), condition).lanes[0];
    junction->path = walk->path;
    walk->path = NULL;
}

void
arb_close(struct arb_walk *walk)
{
    merge(walk, walk->innermost);
    walk->innermost = walk->innermost->outer;
}

void
arb_close_scope(struct arb_walk *walk)
{
    uint32_t kept = walk->innermost->declared;
    arb_close(walk);
    for (uint32_t i = kept; walk->path && i < walk->declared.count; i++)
        walk->path->cells[walk->declared.items[i]] = NULL;
    walk->declared.count = kept;
}

void
arb_kill(struct arb_walk *walk)
{
    arb_lane condition = condition_within(walk, NULL);
    if (condition != ARB_ZERO) {
        arb_lane sign = arb_as_sign(walk->graph, arb_scalar(condition)).lanes[0];
        VECTOR_PUSH(walk->stage->arena, &walk->stage->kills, sign);
    }
    release(walk, walk->path);
    walk->path = NULL;
}
