/* What happens just before and after the driver draws. */
#pragma once

#include "objects.h"

enum work {
    WORK_NONE,
    WORK_VERTICES,
    WORK_POSITION, /* glRasterPos*(): one vertex of current values */
    WORK_PIXELS,   /* fragments alone */
    WORK_BINDING,  /* the stages only have to be in place */
};

struct draw {
    enum work work;
    GLenum primitive;
};

/* ---- draw.c */

/* Brings the driver up to date. Returns false, with an error raised, if nothing may be drawn. */
bool prepare(struct context *context, struct draw draw);
/* Undoes what that had to change of the application's state. */
void give_back(struct context *context);

/* ---- raster_state.c */

/* NULL if the driver's own pipeline makes the vertices. */
const struct executable *last_vertex_stage(struct executable *const stages[STAGE_END],
                                           glir_stage *stage);
/* `stages` are all that will draw. */
struct raster_state raster_state_for(struct context *context, const struct executable *executable,
                                     struct executable *const stages[STAGE_END], struct draw draw);
void restore_depth_modes(struct context *context);

/* ---- attributes.c. Each makes generic attributes stand for fixed-function ones, for one draw. */

void mirror_values(struct context *context, struct attribute_places places);
void mirror_arrays(struct context *context, struct attribute_places places);
/* For a display list, which may come to run with any program. */
void mirror_enabled_arrays(struct context *context);
void restore_attributes(struct context *context);

/* ---- fixed_stages.c, fixed_vertex.c and fixed_fragment.c */

struct fixed_stage {
    const char *source;
    struct executable *executable;
};

/* Fills in what the application has left to the fixed-function pipeline. False after an error. */
bool add_fixed_stages(struct context *context, struct executable *stages[STAGE_END]);
/* Of the old varyings: how many elements it has, 1 if it is no array, or 0 if it is not there. */
unsigned varying_size(const struct executable *executable, GLenum interface, const char *name);
/* These add GLSL that does what the current state says. */
void write_fixed_vertex(struct context *context, const struct executable *reader, char **source);
void write_fixed_fragment(struct context *context, char **source);

/* ---- lists.c */

/* 0 if none is being recorded. */
GLuint recorded_list(const struct context *context);
/* False if commands are only being recorded. */
bool is_executing(const struct context *context);
/* Between these two the driver records nothing. The new segment starts with `draw`. */
void close_segment(struct context *context);
void open_segment(struct context *context, struct draw draw);
/* Tells of a glBegin() or glEnd() in the list that is being recorded. */
void record_primitive(struct context *context, bool is_open);
bool is_recording_primitive(const struct context *context);
