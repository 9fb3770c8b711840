/* The settings that go by a name, a stage or a descriptor set, and so are kept in a list. */
#include "api/context.h"

#include <talloc.h>

RARE_FILE

/* A copy that the context owns, or NULL. */
static struct override *
copy_override(glir_context *context, struct override given)
{
    const char **name = given.key.name ? &given.key.name : &given.name;
    if ((unsigned)given.key.stage > GLIR_LAST_STAGE || (*name && !**name) ||
        (given.number | given.set | given.key.set) > INT32_MAX)
        return NULL;
    struct override *copy = talloc(context, struct override);
    if (copy && *name && !(*name = talloc_strdup(copy, *name)))
        TALLOC_FREE(copy);
    if (copy)
        *copy = given;
    return copy;
}

/* Drops those that it hides, so that a context which is set again and again does not grow. */
static bool
put_first(glir_context *context, struct override *newest)
{
    if (!newest)
        return false;
    for (struct override **at = &context->overrides; *at;) {
        struct override *each = *at;
        if (override_find(newest, each->key)) {
            *at = each->older;
            talloc_free(each);
        } else {
            at = &each->older;
        }
    }
    newest->older = context->overrides;
    context->overrides = newest;
    return true;
}

static bool
add(glir_context *context, struct override given)
{
    return put_first(context, copy_override(context, given));
}

/* Blocks and functions are named in IR text, so their names have to be GLSL's. */
static bool
is_identifier(const char *name)
{
    return name && !strspn(name, "0123456789") &&
           !name[strspn(name, "0123456789_ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz")];
}

bool
glir_set_binding_base_in_set(glir_context *context, glir_stage stage, glir_binding_kind kind,
                             unsigned set, unsigned base)
{
    return (unsigned)kind < BINDING_KIND_COUNT &&
           add(context, (struct override){.key = {OVERRIDE_BINDING_BASE, stage, kind, set, NULL},
                                          .number = base});
}

bool
glir_set_default_set(glir_context *context, glir_stage stage, unsigned set)
{
    return add(context, (struct override){.key = {.kind = OVERRIDE_DEFAULT_SET, .stage = stage},
                                          .set = set});
}

bool
glir_set_uniform_location(glir_context *context, const char *name, unsigned location)
{
    return name &&
           add(context, (struct override){.key = {.kind = OVERRIDE_UNIFORM_LOCATION, .name = name},
                                          .number = location});
}

bool
glir_set_entry_point(glir_context *context, const char *name, const char *function)
{
    if (function && !is_identifier(function))
        return false;
    struct override *entry =
        copy_override(context, (struct override){.key.kind = OVERRIDE_ENTRY_POINT, .name = name});
    if (entry &&
        add(context, (struct override){.key.kind = OVERRIDE_MAIN_FUNCTION, .name = function}))
        return put_first(context, entry);
    talloc_free(entry);
    return false;
}

bool
glir_set_default_block(glir_context *context, const char *name, unsigned set, unsigned binding)
{
    return is_identifier(name) && add(context, (struct override){.key.kind = OVERRIDE_DEFAULT_BLOCK,
                                                                 .name = name,
                                                                 .number = binding,
                                                                 .set = set});
}

bool
glir_set_counter_blocks(glir_context *context, const char *name, unsigned set)
{
    return is_identifier(name) &&
           add(context,
               (struct override){.key.kind = OVERRIDE_COUNTER_BLOCKS, .name = name, .set = set});
}

bool
glir_set_block_backing(glir_context *context, const char *name, glir_backing backing)
{
    return name && (unsigned)backing <= GLIR_BACKING_PUSH_CONSTANT &&
           add(context, (struct override){.key = {.kind = OVERRIDE_BACKING, .name = name},
                                          .number = backing});
}
