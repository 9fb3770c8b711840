/* The vendor library as libglvnd's GLX sees it: Mesa's, with other functions handed out. */
#include "vendor.h"

#define GLX_GLXEXT_PROTOTYPES
#include <glvnd/libglxabi.h>

static void *(*find_by_bytes)(const GLubyte *name);

static void *
find_real(const char *name)
{
    return find_by_bytes((const GLubyte *)name);
}

#define REAL(name) ((__typeof__(name) *)(union address){find_real(#name)}.function)

static GLXContext
created(Display *display, GLXContext shared, GLXContext context)
{
    if (!context || context_created(display, context, shared))
        return context;
    REAL(glXDestroyContext)(display, context);
    return NULL;
}

static GLXContext
create_context(Display *display, XVisualInfo *visual, GLXContext shared, Bool is_direct)
{
    return created(display, shared, REAL(glXCreateContext)(display, visual, shared, is_direct));
}

static GLXContext
create_new_context(Display *display, GLXFBConfig config, int type, GLXContext shared,
                   Bool is_direct)
{
    return created(display, shared,
                   REAL(glXCreateNewContext)(display, config, type, shared, is_direct));
}

static GLXContext
create_with_attributes(Display *display, GLXFBConfig config, GLXContext shared, Bool is_direct,
                       const int *attributes)
{
    return created(
        display, shared,
        REAL(glXCreateContextAttribsARB)(display, config, shared, is_direct, attributes));
}

/* The layer forgets first: once the driver has, another thread may be given the same handle. */
static void
destroy_context(Display *display, GLXContext context)
{
    context_destroyed(context);
    REAL(glXDestroyContext)(display, context);
}

static Bool
make_context_current(Display *display, GLXDrawable draw, GLXDrawable read, GLXContext context)
{
    Bool is_done = REAL(glXMakeContextCurrent)(display, draw, read, context);
    if (is_done)
        context_made_current(display, context);
    return is_done;
}

static Bool
make_current(Display *display, GLXDrawable drawable, GLXContext context)
{
    Bool is_done = REAL(glXMakeCurrent)(display, drawable, context);
    if (is_done)
        context_made_current(display, context);
    return is_done;
}

static void *
find_function(const GLubyte *name)
{
    static const struct hook hooks[] = {
        {"glXCreateContext", (any_function *)create_context},
        {"glXCreateNewContext", (any_function *)create_new_context},
        {"glXCreateContextWithConfigSGIX", (any_function *)create_new_context},
        {"glXCreateContextAttribsARB", (any_function *)create_with_attributes},
        {"glXDestroyContext", (any_function *)destroy_context},
        {"glXMakeCurrent", (any_function *)make_current},
        {"glXMakeContextCurrent", (any_function *)make_context_current},
        {"glXMakeCurrentReadSGI", (any_function *)make_context_current},
        {NULL, NULL},
    };
    return choose_function(hooks, (const char *)name, find_by_bytes(name));
}

EXPORTED Bool
__glx_Main(uint32_t version, const __GLXapiExports *exports, __GLXvendorInfo *vendor,
           __GLXapiImports *imports)
{
    __PFNGLXMAINPROC real = (__PFNGLXMAINPROC)load_vendor("libGLX_mesa.so.0", __func__);
    if (!real || !real(version, exports, vendor, imports))
        return False;
    find_by_bytes = imports->getProcAddress;
    load_driver(find_real);
    imports->getProcAddress = find_function;
    /* A driver that patches libglvnd's entry points would get the calls past the layer. */
    imports->isPatchSupported = NULL;
    imports->initiatePatch = NULL;
    return True;
}
