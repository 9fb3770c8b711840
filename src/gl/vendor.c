/* Loads Mesa's vendor library, and picks for each name either its function or the layer's. */
#include "vendor.h"

#include "support.h"

#include <dlfcn.h>
#include <stdio.h>

any_function *
load_vendor(const char *library, const char *entry)
{
    void *handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
    union address address = {handle ? dlsym(handle, entry) : NULL};
    if (!address.data)
        fprintf(stderr, "glir-run: error: cannot load Mesa's driver: %s\n", dlerror());
    return address.function;
}

void *
choose_function(const struct hook *hooks, const char *name, void *real)
{
    union address own = {.function = own_command(name)};
    for (const struct hook *hook = hooks; hook->name; hook++) {
        if (equals(hook->name, name))
            own.function = hook->own;
    }
    return real && own.function ? own.data : real;
}
