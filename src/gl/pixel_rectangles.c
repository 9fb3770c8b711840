/*
 * glDrawPixels() and glCopyPixels(). The driver rasterises them, but cannot hand SPIR-V the colour
 * of a pixel. So the pixels also go into a texture, in which the fragment shader looks them up.
 */
#include "draw.h"

static void
borrow_unit(struct context *context, const struct executable *program)
{
    GLuint unit = limit_of(context, "MaxCombinedTextureImageUnits") - 1;
    while (unit > 0 && samples_unit(program, unit))
        unit--;
    select_unit(context, unit);
    context->borrowed.image.unit = unit;
    context->borrowed.image.own_texture = (GLuint)get_integer(GL_TEXTURE_BINDING_RECTANGLE);
    context->borrowed.image.own_sampler = (GLuint)get_integer(GL_SAMPLER_BINDING);
    driver.GenTextures(1, &context->borrowed.image.texture);
    driver.BindTexture(GL_TEXTURE_RECTANGLE, context->borrowed.image.texture);
    driver.BindSampler(unit, 0);
    driver.TexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    driver.TexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

/* Mesa gathers small bitmaps until a draw or a clear, by when the uniforms would be the next's. */
void
finish_rectangle(struct context *context)
{
    if (context->borrowed.has_bitmap)
        driver.Clear(0);
    context->borrowed.has_bitmap = false;
    if (!context->borrowed.image.texture)
        return;
    select_unit(context, context->borrowed.image.unit);
    driver.BindTexture(GL_TEXTURE_RECTANGLE, context->borrowed.image.own_texture);
    driver.BindSampler(context->borrowed.image.unit, context->borrowed.image.own_sampler);
    driver.DeleteTextures(1, &context->borrowed.image.texture);
    context->borrowed.image.texture = 0;
}

struct executable *
shader_for_rectangle(struct context *context, struct executable *whole, struct draw draw)
{
    struct executable *part =
        part_of(context, whole, draw.work == WORK_IMAGE ? PART_FOR_IMAGE : PART_FOR_BITMAP);
    if (part && resource_index(part, GL_UNIFORM, "gl_PixelImage") != GL_INVALID_INDEX)
        borrow_unit(context, whole);
    context->borrowed.has_bitmap = part && draw.work == WORK_BITMAP;
    return part;
}

/* A display list may come to run with any program, so it always keeps the upload. */
bool
begin_upload(struct context *context)
{
    if (context->recording)
        return !context->uses_assembly && !is_recording_primitive(context);
    if (!context->borrowed.image.texture)
        return false;
    keep_driver_error(context);
    select_unit(context, context->borrowed.image.unit);
    return true;
}

bool
end_upload(struct context *context)
{
    if (context->recording) {
        set_upload_aside(context);
        return true;
    }
    GLenum error = driver.GetError();
    restore_unit(context);
    return check(context, !error, error, "these pixels cannot go to the fragment shader");
}

/* Pixels of these types are not clamped. */
static GLint
format_to_hold(GLenum type)
{
    bool is_real = type == GL_FLOAT || type == GL_HALF_FLOAT ||
                   type == GL_UNSIGNED_INT_10F_11F_11F_REV || type == GL_UNSIGNED_INT_5_9_9_9_REV;
    return is_real ? GL_RGBA32F : GL_RGBA16;
}

void
glDrawPixels(GLsizei width, GLsizei height, GLenum format, GLenum type, const void *pixels)
{
    bool is_color =
        format != GL_DEPTH_COMPONENT && format != GL_STENCIL_INDEX && format != GL_DEPTH_STENCIL;
    if (!begin_draw((struct draw){.work = is_color ? WORK_IMAGE : WORK_BITMAP}))
        return;
    bool is_uploaded = is_color && begin_upload(current_context());
    if (is_uploaded)
        driver.TexImage2D(GL_TEXTURE_RECTANGLE, 0, format_to_hold(type), width, height, 0, format,
                          type, pixels);
    if (!is_uploaded || end_upload(current_context()))
        driver.DrawPixels(width, height, format, type, pixels);
    end_draw();
}

void
glCopyPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum type)
{
    if (!begin_draw((struct draw){.work = type == GL_COLOR ? WORK_IMAGE : WORK_BITMAP}))
        return;
    bool is_uploaded = type == GL_COLOR && begin_upload(current_context());
    if (is_uploaded)
        driver.CopyTexImage2D(GL_TEXTURE_RECTANGLE, 0, GL_RGBA32F, x, y, width, height, 0);
    if (!is_uploaded || end_upload(current_context()))
        driver.CopyPixels(x, y, width, height, type);
    end_draw();
}
