/* What happens just before and after the driver draws. */
#pragma once

#include "objects.h"

enum work {
    WORK_NONE,
    WORK_VERTICES,
    WORK_POSITION, /* glRasterPos*(): one vertex of current values */
    WORK_BITMAP,   /* fragments alone, with the values of the raster position */
    WORK_IMAGE,    /* the same, but each has a colour of its own */
    WORK_COMPUTE,
    WORK_BINDING, /* the stages only have to be in place */
};

struct draw {
    enum work work;
    GLenum primitive;
    bool is_immediate;   /* the vertices come one by one, as after glBegin() */
    GLfloat position[4]; /* of WORK_POSITION */
};

static inline bool
is_rectangle(struct draw draw)
{
    return draw.work == WORK_BITMAP || draw.work == WORK_IMAGE;
}

/* ---- draw.c */

/* Around each command that draws. If the first returns false, the command is over. */
bool begin_draw(struct draw draw);
void end_draw(void);
/* Brings the driver up to date. Returns false, with an error raised, if nothing may be drawn. */
bool prepare(struct context *context, struct draw draw);
/* The part of that which gives the driver just these stages, as SPIR-V. */
bool use_stages(struct context *context, struct draw draw,
                struct executable *const stages[STAGE_END]);
/* Undoes what prepare() had to change of the application's state. */
void give_back(struct context *context);

/* ---- raster_state.c */

/* NULL if the driver's own pipeline makes the vertices. */
const struct executable *last_vertex_stage(struct executable *const stages[STAGE_END],
                                           glir_stage *stage);
/* `stages` are all that will draw. */
struct raster_state raster_state_for(struct context *context, const struct executable *executable,
                                     struct executable *const stages[STAGE_END], struct draw draw);

/* ---- shadows.c */

/* For raster_state.swizzles. */
const char *shadow_swizzles(struct context *context, const struct executable *executable);
/* Changes the textures, until restore_textures(). */
void put_comparisons_in_red(struct context *context, const struct executable *executable);
void restore_textures(struct context *context);

/* ---- pixel_rectangles.c */

/* The fragment stage to draw it with. NULL after an error. */
struct executable *shader_for_rectangle(struct context *context, struct executable *whole,
                                        struct draw draw);
/* If the first returns true, the pixels are to go into the bound texture before the second. */
bool begin_upload(struct context *context);
bool end_upload(struct context *context);
void finish_rectangle(struct context *context);

/* ---- raster_position.c. Both that return a bool return false after an error. */

enum { RASTER_OUTPUT_COUNT = 3 };

extern const struct raster_output {
    const char *name;
    enum attribute attribute; /* whose value the raster position has if there is no such output */
} raster_outputs[RASTER_OUTPUT_COUNT];

/* In place of use_stages(). */
bool prepare_position(struct context *context, struct draw draw,
                      struct executable *const stages[STAGE_END]);
/* Gives the position to generic attribute 0, until the next function. */
void mirror_position(struct context *context, struct draw draw);
void restore_after_position(struct context *context);
/* For glRenderMode(GL_FEEDBACK), which returns the same outputs. */
bool check_feedback_mode(struct context *context, struct executable *vertex);

/* ---- fixed_stages.c, fixed_vertex.c and fixed_fragment.c */

struct fixed_stage {
    const char *source;
    struct executable *executable;
};

/* Fills in what the application has left to the fixed-function pipeline. False after an error. */
bool add_fixed_stages(struct context *context, struct draw draw,
                      struct executable *stages[STAGE_END]);
/* Of the old varyings: how many elements it has, 1 if it is no array, or 0 if it is not there. */
unsigned varying_size(const struct executable *executable, GLenum interface, const char *name);
/* These add GLSL that does what the current state says. */
void write_fixed_vertex(struct context *context, struct draw draw, const struct executable *reader,
                        char **source);
void write_fixed_fragment(struct context *context, char **source);

/* ---- lists.c */

/* 0 if none is being recorded. */
GLuint recorded_list(const struct context *context);
bool is_recording_primitive(const struct context *context);
/* These four are for while one is. The first returns false if memory runs out. */
bool begin_recorded_draw(struct context *context, struct draw draw);
void end_recorded_draw(struct context *context);
/* What the draw's segment has so far is its upload. */
void set_upload_aside(struct context *context);
/* Tells of a glBegin() or glEnd(). */
void record_primitive(struct context *context, struct vertex_command command);
/* Adds it to the segment's script. False if memory has run out. */
bool record_command(struct context *context, const struct vertex_command *command);

void run_list(struct context *context, GLuint name);
/* A name for a list of the driver's. */
GLuint take_segment(struct group *group);
/* Takes 0. */
void delete_segment(struct context *context, GLuint segment);

/* ---- scripts.c */

struct script;

/* Makes the script if there is none yet. */
void add_to_script(const void *owner, struct script **place, const struct vertex_command *command);
/* These two take NULL. */
void discard_script(struct context *context, struct script *script);
bool needs_script(const struct context *context, const struct script *script);
void play_script(struct context *context, const struct script *script);
/* The same, but quicker, for one that has whole primitives. */
void draw_script(struct context *context, struct script *script);
