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
    GLuint upload; /* a segment that puts the pixels of the draw into a texture, or 0 */
    struct script *script;
    struct draw draw;
    enum { PRIMITIVE_AS_BEFORE, PRIMITIVE_OPEN, PRIMITIVE_CLOSED } primitive; /* at the end */
    bool has_lost_script; /* for want of memory */
};

struct list {
    GLuint name;
    LIST(struct step) steps;
};

struct recording {
    struct list *list;
    GLenum mode;
};

/* ---- Segments */

GLuint
take_segment(struct group *group)
{
    return group->spare_segments.count ? group->spare_segments.items[--group->spare_segments.count]
                                       : FIRST_SEGMENT - group->segments_made++;
}

static void
keep_spare(struct context *context, void *segment)
{
    APPEND(context->group, &context->group->spare_segments, *(const GLuint *)segment);
}

void
delete_segment(struct context *context, GLuint segment)
{
    if (segment) {
        driver.DeleteLists(segment, 1);
        guard(context, keep_spare, &segment);
    }
}

/* ---- Running */

static void
run_unguarded(struct context *context, void *argument)
{
    const struct command *command = argument;
    command->run(context, command);
}

static void
run_command(struct context *context, const struct command *command)
{
    guard(context, run_unguarded, (void *)command);
}

/* A draw of arrays leaves the current values as they are, though its script sets them. */
static void
draw_from_script(struct context *context, const struct step *step)
{
    bool keeps_values = !step->draw.is_immediate &&
                        get_integer(GL_ATTRIB_STACK_DEPTH) < get_integer(GL_MAX_ATTRIB_STACK_DEPTH);
    if (keeps_values)
        driver.PushAttrib(GL_CURRENT_BIT);
    draw_script(context, step->script);
    if (keeps_values)
        driver.PopAttrib();
}

static bool
upload_pixels(struct context *context, const struct step *step)
{
    if (!step->upload || !begin_upload(context))
        return true;
    driver.CallList(step->upload);
    return end_upload(context);
}

static void
run_segment(struct context *context, const struct step *step)
{
    bool starts_draw = step->draw.work && !context->is_in_primitive;
    if (!starts_draw || (prepare(context, step->draw) && upload_pixels(context, step))) {
        if (!needs_script(context, step->script))
            driver.CallList(step->segment);
        else if (starts_draw && step->primitive != PRIMITIVE_OPEN)
            draw_from_script(context, step);
        else
            play_script(context, step->script);
        if (step->primitive != PRIMITIVE_AS_BEFORE)
            context->is_in_primitive = step->primitive == PRIMITIVE_OPEN;
    }
    if (!context->is_in_primitive)
        give_back(context);
}

void
run_list(struct context *context, GLuint name)
{
    if (context->list_depth == MOST_NESTING)
        return;
    const struct list *list = table_find(&context->group->lists, name);
    /* The driver makes lists too: glXUseXFont()'s draw bitmaps. */
    if (!list && (context->is_in_primitive || driver.IsList(name)))
        run_segment(context, &(struct step){.segment = name, .draw.work = WORK_BITMAP});
    context->list_depth++;
    for (size_t i = 0; list && i < list->steps.count; i++) {
        const struct step *step = &list->steps.items[i];
        if (step->segment)
            run_segment(context, step);
        else
            run_command(context, &step->command);
    }
    context->list_depth--;
}

/* ---- Recording */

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
is_recording_primitive(const struct context *context)
{
    return context->recording && last_step(context->recording)->primitive == PRIMITIVE_OPEN;
}

static void
extend_script(struct context *context, void *command)
{
    add_to_script(context->recording->list, &last_step(context->recording)->script, command);
}

bool
record_command(struct context *context, const struct vertex_command *command)
{
    struct step *step = last_step(context->recording);
    if (!step->has_lost_script && !guard(context, extend_script, (void *)command)) {
        step->has_lost_script = true;
        TALLOC_FREE(step->script);
    }
    return !step->has_lost_script;
}

void
record_primitive(struct context *context, struct vertex_command command)
{
    last_step(context->recording)->primitive =
        command.kind == VERTEX_BEGIN ? PRIMITIVE_OPEN : PRIMITIVE_CLOSED;
    record_command(context, &command);
}

/* For a draw or a command, and the segment after it. Once a segment is closed, nothing may fail. */
static void
reserve_steps(struct context *context, UNUSED void *nothing)
{
    struct list *list = context->recording->list;
    RESERVE(list, &list->steps, list->steps.count + 2);
}

static void
add_step(struct recording *recording, struct step step)
{
    recording->list->steps.items[recording->list->steps.count++] = step;
}

/* A draw is only compiled, so that nothing of the layer's gets into it. */
static void
open_segment(struct context *context, struct draw draw)
{
    GLuint segment = take_segment(context->group);
    add_step(context->recording, (struct step){.segment = segment, .draw = draw});
    driver.NewList(segment, draw.work ? GL_COMPILE : context->recording->mode);
}

/* If the list is to be executed as well, that happens between two segments. */
static void
finish_step(struct context *context)
{
    struct recording *recording = context->recording;
    const struct step *step = last_step(recording);
    context->recording = NULL;
    if (recording->mode == GL_COMPILE_AND_EXECUTE && step->command.run)
        run_command(context, &step->command);
    else if (recording->mode == GL_COMPILE_AND_EXECUTE && step->draw.work)
        run_segment(context, step);
    context->recording = recording;
    open_segment(context, (struct draw){0});
}

bool
begin_recorded_draw(struct context *context, struct draw draw)
{
    if (!guard(context, reserve_steps, NULL))
        return false;
    driver.EndList();
    open_segment(context, draw);
    return true;
}

/* There is no draw if this is a glEnd() whose glBegin() is in another list. */
void
end_recorded_draw(struct context *context)
{
    if (!last_step(context->recording)->draw.work && !guard(context, reserve_steps, NULL))
        return;
    driver.EndList();
    finish_step(context);
}

void
set_upload_aside(struct context *context)
{
    struct step *step = last_step(context->recording);
    driver.EndList();
    step->upload = step->segment;
    step->segment = take_segment(lock_group(context)->group);
    driver.NewList(step->segment, GL_COMPILE);
    leave(&context);
}

static void
record_and_run(struct context *context, struct command command)
{
    if (!check(context, !is_recording_primitive(context), GL_INVALID_OPERATION,
               "the command is not allowed between glBegin() and glEnd()") ||
        !guard(context, reserve_steps, NULL))
        return;
    if (command.size) {
        command.data = talloc_memdup(context->recording->list, command.data, command.size);
        if (!check_memory(context, command.data))
            return;
    }
    driver.EndList();
    add_step(context->recording, (struct step){.command = command});
    finish_step(context);
}

void
submit(const struct command *command)
{
    ENTER();
    if (context->recording)
        record_and_run(context, *command);
    else
        run_command(context, command);
}

/* ---- Making and deleting */

static void
create_recording(struct context *context, UNUSED void *nothing)
{
    struct recording *recording = NEW(scratch(), struct recording);
    recording->list = NEW(recording, struct list);
    RESERVE(recording->list, &recording->list->steps, 1);
    context->recording = adopt(context, recording);
}

void
glNewList(GLuint name, GLenum mode)
{
    ENTER();
    bool is_first = !context->recording && context->is_compatibility;
    if (is_first && !guard(context, create_recording, NULL))
        return;
    driver.NewList(name, mode);
    if (!is_first)
        return;
    context->recording->mode = mode;
    context->recording->list->name = name;
    add_step(context->recording, (struct step){.segment = name});
    if (!name || (GLuint)get_integer(GL_LIST_INDEX) != name)
        TALLOC_FREE(context->recording);
}

/* Takes NULL. The first segment is left to the driver, which knows it by the list's name. */
static void
free_list(struct context *context, struct list *list)
{
    for (size_t i = 0; list && i < list->steps.count; i++) {
        const struct step *step = &list->steps.items[i];
        delete_segment(context, i > 0 ? step->segment : 0);
        delete_segment(context, step->upload);
        discard_script(context, step->script);
    }
    talloc_free(list);
}

static void
enter_list(struct context *context, void *argument)
{
    struct list *list = argument;
    table_add(context->group, &context->group->lists, list->name, list);
}

void
glEndList(void)
{
    ENTER();
    if (is_recording_primitive(context) &&
        !check(context, context->recording->mode == GL_COMPILE, GL_INVALID_OPERATION,
               "glEndList() is not allowed between glBegin() and glEnd()"))
        return;
    driver.EndList();
    if (!context->recording)
        return;
    struct list *list = adopt(context->group, context->recording->list);
    TALLOC_FREE(context->recording);
    free_list(context, table_remove(&context->group->lists, list->name));
    if (!guard(context, enter_list, list)) {
        driver.DeleteLists(list->name, 1);
        free_list(context, list);
    }
}

void
glDeleteLists(GLuint first, GLsizei count)
{
    ENTER();
    driver.DeleteLists(first, count);
    for (GLsizei i = 0; i < count && context->group->lists.count; i++)
        free_list(context, table_remove(&context->group->lists, first + (GLuint)i));
}

/* ---- Calling */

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
    if (type <= GL_FLOAT) {
        struct vertex_command name =
            decode(VERTEX_UINTS, 0, (struct format){type, 1, false}, bytes);
        return type == GL_FLOAT ? (GLuint)(GLint)name.floats[0] : name.uints[0];
    }
    GLuint big_endian = 0;
    for (size_t i = 0; i < name_size(type); i++)
        big_endian = big_endian << 8 | bytes[i];
    return big_endian;
}

static void
call_list(struct context *context, const struct command *command)
{
    run_list(context, command->names[0]);
}

static void
call_lists(struct context *context, const struct command *command)
{
    GLenum type = command->choice;
    GLuint base = context->is_in_primitive ? context->list_base : (GLuint)get_integer(GL_LIST_BASE);
    for (size_t at = 0; at < command->size; at += name_size(type))
        run_list(context, base + name_at(type, (const GLubyte *)command->data + at));
}

/* Unlike other commands, a call is allowed after glBegin(). False: it is left to the driver. */
static bool
submit_call(struct context *context, const struct command *command)
{
    if (!context || !context->is_compatibility || (context->recording && context->is_in_primitive))
        return false;
    if (context->is_in_primitive) {
        run_command(lock_group(context), command);
        leave(&context);
    } else {
        submit(command);
    }
    return true;
}

/* A segment cannot end within a primitive, so there only the script has the call. */
static void
record_call(struct context *context, GLuint name, bool adds_base)
{
    record_command(context, &(struct vertex_command){VERTEX_CALL, adds_base, .index = name});
}

void
glCallList(GLuint name)
{
    struct context *context = current_context();
    if (context && is_recording_primitive(context))
        record_call(context, name, false);
    else if (!submit_call(context, &(struct command){call_list, .names = {name}}))
        driver.CallList(name);
}

void
glCallLists(GLsizei count, GLenum type, const void *names)
{
    struct context *context = current_context();
    size_t size = names ? (size_t)MAX(count, 0) * name_size(type) : 0;
    struct command command = {call_lists, .count = count, .choice = type, .data = names,
                              .size = size};
    if (size && context && is_recording_primitive(context)) {
        for (size_t at = 0; at < size; at += name_size(type))
            record_call(context, name_at(type, (const GLubyte *)names + at), true);
    } else if (!size || !submit_call(context, &command)) {
        driver.CallLists(count, type, names);
    }
}
