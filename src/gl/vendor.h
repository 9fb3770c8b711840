/* What the two faces of the vendor library, for EGL and for GLX, have in common. */
#pragma once

#include "driver.h"

#include <stdbool.h>
#include <stddef.h>

#define EXPORTED __attribute__((visibility("default")))

/* ---- entry_points.c. NULL if the command is left to the driver. */

any_function *own_command(const char *name);

/* ---- vendor.c */

/* A function of the window system that the layer listens in on. */
struct hook {
    const char *name;
    any_function *own;
};

/* Says on standard error why it returns NULL. */
any_function *load_vendor(const char *library, const char *entry);
/* What libglvnd gets for `name`, in place of the `real` function. `hooks` ends in zeroes. */
void *choose_function(const struct hook *hooks, const char *name, void *real);

/* ---- context.c. Contexts and displays go by the window system's handles. */

/* False if memory runs out. */
bool context_created(void *display, void *handle, void *shared_with);
void context_destroyed(void *handle);
void display_terminated(void *display);
/* Takes NULL. */
void context_made_current(void *display, void *handle);
