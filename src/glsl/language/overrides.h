/* What the caller says in place of the source, about a name, a stage or a descriptor set. */
#pragma once

#include "ir/stages.h"

enum override_kind {
    /* These go by a name, and give a number. */
    OVERRIDE_UNIFORM_LOCATION,
    OVERRIDE_BACKING,
    /* These go by a stage, and the first by a kind of binding and a set too. */
    OVERRIDE_BINDING_BASE,
    OVERRIDE_DEFAULT_SET,
    /* These give a name, and the last two the numbers of where a block is bound. */
    OVERRIDE_ENTRY_POINT,
    OVERRIDE_MAIN_FUNCTION,
    OVERRIDE_DEFAULT_BLOCK,
    OVERRIDE_COUNTER_BLOCKS,
};

/* What an override is about. The members that its kind does not go by are 0. */
struct override_key {
    enum override_kind kind;
    glir_stage stage; /* GLIR_STAGE_AUTO for all */
    glir_binding_kind binding_kind;
    uint32_t set;
    const char *name;
};

/* They make a list, with the newest first. */
struct override {
    struct override *older;
    struct override_key key;
    const char *name;
    uint32_t number, set;
};

/* The newest that applies, or NULL. */
const struct override *override_find(const struct override *list, struct override_key key);

/* The name that it gives, or NULL. */
static inline const char *
override_name(const struct override *list, enum override_kind kind)
{
    const struct override *found =
        list ? override_find(list, (struct override_key){.kind = kind}) : NULL;
    return found ? found->name : NULL;
}
