/*
 * Display lists. The driver cannot record the layer's commands, nor stop for the layer before a
 * draw. So a list is a row of steps: commands of the layer, and segments, which are lists of the
 * driver's. The first segment has the list's own name.
 */
#include "draw.h"

enum {
    /* Far above what applications choose, and far enough from the end for glGenLists(). */
    FIRST_SEGMENT = 0x3fffffff,
    MOST_NESTING = 64,
};

struct step {
    struct command command; /* if it has something to run */
    GLuint segment;
    struct draw draw;
    enum { PRIMITIVE_AS_BEFORE, PRIMITIVE_OPEN, PRIMITIVE_CLOSED } primitive; /* at the end */
};

struct list {
    GLuint name;
    LIST(struct step) steps;
};

struct recording {
    struct list *list;
    GLenum mode;
};

static struct step *
last_step(const struct recording *recording)
{
    return &recording->list->steps.items[recording->list->steps.count - 1];
}

GLuint
recorded_list(const struct context *context)
{
    return context->recording ? context->recording->list->name : 0;
}

bool
is_executing(const struct context *context)
{
    return !context->recording || context->recording->mode == GL_COMPILE_AND_EXECUTE;
}

void
record_primitive(struct context *context, bool is_open)
{
    last_step(context->recording)->primitive = is_open ? PRIMITIVE_OPEN : PRIMITIVE_CLOSED;
}

bool
is_recording_primitive(const struct context *context)
{
    return context->recording && last_step(context->recording)->primitive == PRIMITIVE_OPEN;
}

void
close_segment(struct context *context)
{
    if (context->recording)
        driver.EndList();
}

void
open_segment(struct context *context, struct draw draw)
{
    struct group *group = context->group;
    if (!context->recording)
        return;
    GLuint segment = group->spare_segments.count
                         ? group->spare_segments.items[--group->spare_segments.count]
                         : FIRST_SEGMENT - group->segments_made++;
    struct list *list = context->recording->list;
    APPEND(list, &list->steps, (struct step){.segment = segment, .draw = draw});
    driver.NewList(segment, context->recording->mode);
}

void
submit(const struct command *command)
{
    ENTER();
    struct recording *recording = context->recording;
    if (!recording) {
        command->run(context, command);
        return;
    }
    if (!check(context, !is_recording_primitive(context), GL_INVALID_OPERATION,
               "the command is not allowed between glBegin() and glEnd()"))
        return;
    close_segment(context);
    struct list *list = recording->list;
    APPEND(list, &list->steps, (struct step){.command = *command});
    if (command->size)
        last_step(recording)->command.data =
            checked(talloc_memdup(list, command->data, command->size));
    context->recording = NULL;
    if (recording->mode == GL_COMPILE_AND_EXECUTE)
        command->run(context, command);
    context->recording = recording;
    open_segment(context, (struct draw){0});
}

/* ---- Making and deleting */

void
glNewList(GLuint name, GLenum mode)
{
    ENTER();
    driver.NewList(name, mode);
    if (context->recording || !context->is_compatibility || !name ||
        (GLuint)get_integer(GL_LIST_INDEX) != name)
        return;
    context->recording = NEW(context, struct recording);
    struct list *list = NEW(context->recording, struct list);
    *context->recording = (struct recording){list, mode};
    list->name = name;
    APPEND(list, &list->steps, (struct step){.segment = name});
}

static void
forget_list(struct group *group, GLuint name)
{
    struct list *list = table_remove(&group->lists, name);
    for (size_t i = 1; list && i < list->steps.count; i++) {
        GLuint segment = list->steps.items[i].segment;
        if (segment) {
            driver.DeleteLists(segment, 1);
            APPEND(group, &group->spare_segments, segment);
        }
    }
    talloc_free(list);
}

void
glEndList(void)
{
    ENTER();
    driver.EndList();
    if (!context->recording)
        return;
    struct list *list =
        talloc_reparent(context->recording, context->group, context->recording->list);
    TALLOC_FREE(context->recording);
    give_back(context); /* of a glBegin() whose glEnd() is in another list */
    forget_list(context->group, list->name);
    table_add(context->group, &context->group->lists, list->name, list);
}

void
glDeleteLists(GLuint first, GLsizei count)
{
    ENTER();
    driver.DeleteLists(first, count);
    for (GLsizei i = 0; i < count && context->group->lists.count; i++)
        forget_list(context->group, first + (GLuint)i);
}

/* ---- Calling */

static void
run_segment(struct context *context, const struct step *step)
{
    bool may_draw = step->draw.work && !context->is_in_primitive;
    if (!may_draw || prepare(context, step->draw))
        driver.CallList(step->segment);
    if (step->primitive != PRIMITIVE_AS_BEFORE)
        context->is_in_primitive = step->primitive == PRIMITIVE_OPEN;
    if (!context->is_in_primitive)
        give_back(context);
}

static void
run_list(struct context *context, GLuint name)
{
    if (context->list_depth == MOST_NESTING)
        return;
    const struct list *list = table_find(&context->group->lists, name);
    /* The driver makes lists too: glXUseXFont()'s draw bitmaps. */
    if (!list)
        run_segment(context, &(struct step){.segment = name, .draw = {WORK_PIXELS, GL_QUADS}});
    context->list_depth++;
    for (size_t i = 0; list && i < list->steps.count; i++) {
        const struct step *step = &list->steps.items[i];
        if (step->segment)
            run_segment(context, step);
        else
            step->command.run(context, &step->command);
    }
    context->list_depth--;
}

/* 0 for a type that glCallLists() does not take. */
static size_t
name_size(GLenum type)
{
    static const uint8_t sizes[] = {1, 1, 2, 2, 4, 4, 4, 2, 3, 4};
    _Static_assert(GL_4_BYTES - GL_BYTE + 1 == sizeof sizes, "the types are numbered in a row");
    return type - GL_BYTE < sizeof sizes ? sizes[type - GL_BYTE] : 0;
}

static GLuint
name_at(GLenum type, const GLubyte *bytes)
{
    union {
        GLbyte b;
        GLshort s;
        GLushort us;
        GLuint ui;
        GLfloat f;
    } value;
    memcpy(&value, bytes, name_size(type));
    GLuint big_endian = 0;
    for (size_t i = 0; i < name_size(type); i++)
        big_endian = big_endian << 8 | bytes[i];
    return type == GL_BYTE                             ? (GLuint)value.b
           : type == GL_SHORT                          ? (GLuint)value.s
           : type == GL_UNSIGNED_SHORT                 ? value.us
           : type == GL_INT || type == GL_UNSIGNED_INT ? value.ui
           : type == GL_FLOAT                          ? (GLuint)(GLint)value.f
                                                       : big_endian;
}

static void
call_list(struct context *context, const struct command *command)
{
    run_list(context, command->names[0]);
}

/* After glBegin() the driver cannot be asked for the base, but then nothing needs the layer. */
static void
call_lists(struct context *context, const struct command *command)
{
    GLenum type = command->choice;
    if (context->is_in_primitive) {
        driver.CallLists(command->count, type, command->data);
        return;
    }
    GLuint base = (GLuint)get_integer(GL_LIST_BASE);
    for (size_t at = 0; at < command->size; at += name_size(type))
        run_list(context, base + name_at(type, (const GLubyte *)command->data + at));
}

/* Unlike other commands, a call is allowed after glBegin(). False: it is left to the driver. */
static bool
submit_call(const struct command *command)
{
    struct context *context = current_context();
    if (!context || !context->is_compatibility || is_recording_primitive(context) ||
        (context->recording && context->is_in_primitive))
        return false;
    if (context->is_in_primitive) {
        command->run(lock_group(context), command);
        leave(&context);
    } else {
        submit(command);
    }
    return true;
}

void
glCallList(GLuint name)
{
    if (!submit_call(&(struct command){call_list, .names = {name}}))
        driver.CallList(name);
}

void
glCallLists(GLsizei count, GLenum type, const void *names)
{
    size_t size = names ? (size_t)MAX(count, 0) * name_size(type) : 0;
    if (!size || !submit_call(&(struct command){call_lists, .count = count, .choice = type,
                                                .data = names, .size = size}))
        driver.CallLists(count, type, names);
}
