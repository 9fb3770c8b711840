/* An off-screen GL context on Mesa's llvmpipe. It knows nothing of glir. */
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/gl.h>
#include <stdbool.h>

enum { SURFACE_SIDE = 16 };

struct surface {
    EGLDisplay display;
    EGLContext context;
    EGLSurface pixels;
};

/* Makes it current. `sharer` may be NULL. Ends the program if there is no such driver. */
struct surface open_surface(bool is_core, const struct surface *sharer);
void make_current(const struct surface *surface);
void close_surface(struct surface *surface);
