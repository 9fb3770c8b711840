/* Follows the window system's contexts in one list, and gives commands their lock and errors. */
#include "objects.h"
#include "vendor.h"

static pthread_mutex_t contexts_lock = PTHREAD_MUTEX_INITIALIZER;
static struct context *contexts;
static _Thread_local struct context *current;

/* ---- The list of contexts. These run under its lock. */

static struct group *
create_group(void)
{
    struct group *group = NEW(scratch(), struct group);
    group->compiler = checked(glir_context_create());
    /* Recursive, as a display list runs commands, and an error runs the application's callback. */
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&group->lock, &attributes);
    pthread_mutexattr_destroy(&attributes);
    return adopt(NULL, group);
}

static struct context *
find_context(const void *handle)
{
    struct context *context = handle ? contexts : NULL;
    while (context && context->handle != handle)
        context = context->next;
    return context;
}

/* Any slot will do if that is NULL. */
static bool
has_member(const struct group *group, const unsigned *slot)
{
    for (const struct context *context = contexts; context; context = context->next) {
        if (context->group == group && (!slot || context->slot == *slot))
            return true;
    }
    return false;
}

static void
copy_context(void *model)
{
    struct context *context = checked(talloc_memdup(scratch(), model, sizeof *context));
    if (!context->group)
        context->group = create_group();
    while (has_member(context->group, &context->slot))
        context->slot++;
    context->next = contexts;
    contexts = adopt(NULL, context);
}

/* NULL if memory runs out. */
static struct context *
add_context(void *display, void *handle, const struct context *sharer)
{
    struct context model = {
        .display = display, .handle = handle, .group = sharer ? sharer->group : NULL};
    return attempt(copy_context, &model) ? contexts : NULL;
}

static void
free_if_unused(struct context *context)
{
    if (context->handle || context->threads)
        return;
    struct context **link = &contexts;
    while (*link && *link != context)
        link = &(*link)->next;
    *link = context->next;

    struct group *group = context->group;
    pthread_mutex_lock(&group->lock);
    release_programs_in_use(context);
    if (group->configured_for == context)
        group->configured_for = NULL;
    pthread_mutex_unlock(&group->lock);
    talloc_free(context);
    if (!has_member(group, NULL)) {
        group->is_closing = true;
        glir_context_destroy(group->compiler);
        pthread_mutex_destroy(&group->lock);
        talloc_free(group);
    }
}

/* One that is current lives on until it is no longer. */
static void
forget(struct context *context)
{
    if (context) {
        context->display = context->handle = NULL;
        free_if_unused(context);
    }
}

/* ---- What the window system tells */

bool
context_created(void *display, void *handle, void *shared_with)
{
    pthread_mutex_lock(&contexts_lock);
    forget(find_context(handle)); /* XCloseDisplay() destroys contexts without a word */
    bool is_added = add_context(display, handle, find_context(shared_with));
    pthread_mutex_unlock(&contexts_lock);
    return is_added;
}

void
context_destroyed(void *handle)
{
    pthread_mutex_lock(&contexts_lock);
    forget(find_context(handle));
    pthread_mutex_unlock(&contexts_lock);
}

void
display_terminated(void *display)
{
    pthread_mutex_lock(&contexts_lock);
    for (struct context *context = contexts, *next; context; context = next) {
        next = context->next;
        if (context->display == display)
            forget(context);
    }
    pthread_mutex_unlock(&contexts_lock);
}

void
context_made_current(void *display, void *handle)
{
    pthread_mutex_lock(&contexts_lock);
    struct context *previous = current;
    current = find_context(handle);
    if (handle && !current)
        current = add_context(display, handle, NULL);
    if (current)
        current->threads++;
    if (previous) {
        previous->threads--;
        free_if_unused(previous);
    }
    pthread_mutex_unlock(&contexts_lock);
    if (current)
        survey_driver(current);
}

/* ---- Commands */

struct context *
current_context(void)
{
    return current;
}

struct context *
lock_group(struct context *context)
{
    pthread_mutex_lock(&context->group->lock);
    return context;
}

/* After glBegin(), asking returns 0 and raises the error that any command is due there. */
static GLenum
take_driver_error(struct context *context)
{
    GLenum error = driver.GetError();
    if (error)
        context->is_in_primitive = false; /* glBegin() had failed */
    return error;
}

void
keep_driver_error(struct context *context)
{
    GLenum error = take_driver_error(context);
    context->error = context->error ? context->error : error;
}

struct context *
enter(void)
{
    if (current && current->is_in_primitive)
        keep_driver_error(current);
    bool may_run = current && !current->is_in_primitive && survey_driver(current);
    return may_run ? lock_group(current) : NULL;
}

void
reserve_burial(struct group *group)
{
    RESERVE(group, &group->dead, group->driver_objects + 1);
    group->driver_objects++;
}

void
bury(struct group *group, struct driver_object object)
{
    if (!group->is_closing)
        group->dead.items[group->dead.count++] = object;
}

static void
delete_the_dead(struct group *group)
{
    for (; group->dead.count; group->driver_objects--) {
        struct driver_object object = group->dead.items[--group->dead.count];
        if (object.kind == DRIVER_ASSEMBLY)
            driver.DeleteProgramsARB(1, &object.name);
        else
            (object.kind == DRIVER_SHADER ? driver.DeleteShader
                                          : driver.DeleteProgram)(object.name);
    }
}

void
leave(struct context **context)
{
    if (!*context)
        return;
    struct group *group = (*context)->group;
    if (!(*context)->is_in_primitive)
        delete_the_dead(group);
    pthread_mutex_unlock(&group->lock);
}

/* GL keeps the first error, so one that the driver has already goes before the layer's. */
bool
fail(struct context *context, GLenum error, const char *reason)
{
    keep_driver_error(context);
    context->error = context->error ? context->error : error;
    driver.DebugMessageInsert(GL_DEBUG_SOURCE_THIRD_PARTY, GL_DEBUG_TYPE_ERROR, error,
                              GL_DEBUG_SEVERITY_HIGH, -1, reason);
    return false;
}

bool
check_memory(struct context *context, const void *allocated)
{
    return check(context, allocated, GL_OUT_OF_MEMORY, "glir-run is out of memory");
}

struct guarded {
    struct context *context;
    void (*work)(struct context *context, void *argument);
    void *argument;
};

static void
run_guarded(void *argument)
{
    const struct guarded *guarded = argument;
    guarded->work(guarded->context, guarded->argument);
}

bool
guard(struct context *context, void (*work)(struct context *context, void *argument),
      void *argument)
{
    return attempt(run_guarded, &(struct guarded){context, work, argument}) ||
           check_memory(context, NULL);
}

GLenum
glGetError(void)
{
    if (!current)
        return driver.GetError();
    keep_driver_error(current);
    if (current->is_in_primitive)
        return GL_NO_ERROR;
    GLenum error = current->error;
    current->error = GL_NO_ERROR;
    return error;
}

void
select_unit(struct context *context, GLuint unit)
{
    if (!context->own_unit)
        context->active_unit = context->own_unit = (GLenum)get_integer(GL_ACTIVE_TEXTURE);
    if (context->active_unit != GL_TEXTURE0 + unit)
        driver.ActiveTexture(context->active_unit = GL_TEXTURE0 + unit);
}

void
restore_unit(struct context *context)
{
    if (context->active_unit != context->own_unit)
        driver.ActiveTexture(context->own_unit);
    context->active_unit = context->own_unit = 0;
}

bool
is_capturing(void)
{
    return current->takes_code && get_integer(GL_TRANSFORM_FEEDBACK_ACTIVE) &&
           !get_integer(GL_TRANSFORM_FEEDBACK_PAUSED);
}

bool
find_answer(const struct answer *answers, size_t count, GLenum parameter, GLint *value)
{
    for (size_t i = 0; i < count; i++) {
        if (answers[i].parameter == parameter) {
            *value = answers[i].value;
            return true;
        }
    }
    return false;
}

void
copy_string(const char *text, GLsizei room, GLsizei *length, GLchar *out)
{
    size_t size = text && out && room > 0 ? MIN(strlen(text), (size_t)room - 1) : 0;
    if (size)
        memcpy(out, text, size);
    if (out && room > 0)
        out[size] = '\0';
    if (length)
        *length = (GLsizei)size;
}

GLint
string_size(const char *text)
{
    return text && *text ? (GLint)strlen(text) + 1 : 0;
}
