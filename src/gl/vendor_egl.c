/* The vendor library as libglvnd's EGL sees it: Mesa's, with other functions handed out. */
#include "vendor.h"

#define EGL_NO_X11
#include <glvnd/libeglabi.h>

static void *(*find_real)(const char *name);
static void (*set_error)(EGLint error);

#define REAL(name) ((__typeof__(name) *)(union address){find_real(#name)}.function)

static EGLContext
create_context(EGLDisplay display, EGLConfig config, EGLContext shared, const EGLint *attributes)
{
    EGLContext context = REAL(eglCreateContext)(display, config, shared, attributes);
    if (!context || context_created(display, context, shared))
        return context;
    REAL(eglDestroyContext)(display, context);
    set_error(EGL_BAD_ALLOC);
    return EGL_NO_CONTEXT;
}

/* The layer forgets first: once the driver has, another thread may be given the same handle. */
static EGLBoolean
destroy_context(EGLDisplay display, EGLContext context)
{
    context_destroyed(context);
    return REAL(eglDestroyContext)(display, context);
}

static EGLBoolean
make_current(EGLDisplay display, EGLSurface draw, EGLSurface read, EGLContext context)
{
    EGLBoolean is_done = REAL(eglMakeCurrent)(display, draw, read, context);
    if (is_done)
        context_made_current(display, context);
    return is_done;
}

static EGLBoolean
release_thread(void)
{
    context_made_current(NULL, NULL);
    return REAL(eglReleaseThread)();
}

static EGLBoolean
terminate(EGLDisplay display)
{
    display_terminated(display);
    return REAL(eglTerminate)(display);
}

static void *
find_function(const char *name)
{
    static const struct hook hooks[] = {
        {"eglCreateContext", (any_function *)create_context},
        {"eglDestroyContext", (any_function *)destroy_context},
        {"eglMakeCurrent", (any_function *)make_current},
        {"eglReleaseThread", (any_function *)release_thread},
        {"eglTerminate", (any_function *)terminate},
        {NULL, NULL},
    };
    return choose_function(hooks, name, find_real(name));
}

EXPORTED EGLBoolean
__egl_Main(uint32_t version, const __EGLapiExports *exports, __EGLvendorInfo *vendor,
           __EGLapiImports *imports)
{
    __PFNEGLMAINPROC real = (__PFNEGLMAINPROC)load_vendor("libEGL_mesa.so.0", __func__);
    if (!real || !real(version, exports, vendor, imports))
        return EGL_FALSE;
    set_error = exports->setEGLError;
    find_real = imports->getProcAddress;
    load_driver(find_real);
    imports->getProcAddress = find_function;
    /* A driver that patches libglvnd's entry points would get the calls past the layer. */
    imports->isPatchSupported = NULL;
    imports->initiatePatch = NULL;
    return EGL_TRUE;
}
