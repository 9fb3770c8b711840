#include "surface.h"

#include <EGL/eglext.h>
#include <stdio.h>
#include <stdlib.h>

static void
require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "EGL cannot %s; install libegl-mesa0 and libgl1-mesa-dri\n", what);
        exit(EXIT_FAILURE);
    }
}

struct surface
open_surface(bool is_core, const struct surface *sharer)
{
    /* clang-format off */
    static const EGLint format[] = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
        EGL_RED_SIZE, 8, EGL_GREEN_SIZE, 8, EGL_BLUE_SIZE, 8, EGL_ALPHA_SIZE, 8, EGL_NONE};
    /* clang-format on */
    static const EGLint size[] = {EGL_WIDTH, SURFACE_SIDE, EGL_HEIGHT, SURFACE_SIDE, EGL_NONE};
    static const EGLint core[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_NONE};

    struct surface surface = {
        .display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL)};
    EGLConfig config = NULL;
    EGLint count = 0;
    require(eglInitialize(surface.display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API) &&
                eglChooseConfig(surface.display, format, &config, 1, &count) && count == 1,
            "open a display");
    surface.pixels = eglCreatePbufferSurface(surface.display, config, size);
    surface.context = eglCreateContext(
        surface.display, config, sharer ? sharer->context : EGL_NO_CONTEXT, is_core ? core : NULL);
    require(surface.pixels && surface.context, "make a context");
    make_current(&surface);
    return surface;
}

void
make_current(const struct surface *surface)
{
    require(eglMakeCurrent(surface->display, surface->pixels, surface->pixels, surface->context),
            "make a context current");
}

void
close_surface(struct surface *surface)
{
    eglMakeCurrent(surface->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(surface->display, surface->context);
    eglDestroySurface(surface->display, surface->pixels);
}
