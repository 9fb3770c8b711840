/* Looking up what the caller has overridden. A command line has few, so a list will do. */
#include "glsl/language/overrides.h"

NOINLINE const struct override *
override_find(const struct override *list, struct override_key key)
{
    for (; list; list = list->older) {
        const struct override_key *own = &list->key;
        if (own->kind == key.kind && (!own->stage || own->stage == key.stage) &&
            own->binding_kind == key.binding_kind && own->set == key.set &&
            (!own->name || string_equals(own->name, key.name)))
            return list;
    }
    return NULL;
}
