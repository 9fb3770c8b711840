/*
 * A texture's depth mode and swizzle make a colour of a comparison. SPIR-V only gets the red of
 * that, so the layer sees to it that red is the comparison, and has the colour built in the code.
 */
#include "draw.h"

/* Of the active unit. */
static GLint
depth_mode(const struct context *context, GLenum target)
{
    return context->is_compatibility ? get_texture_integer(target, GL_DEPTH_TEXTURE_MODE) : GL_RED;
}

static void
read_swizzle(const struct context *context, GLenum target, char swizzle[SWIZZLE_SIZE])
{
    GLint mode = depth_mode(context, target), sources[SWIZZLE_SIZE];
    const char *color = mode == GL_ALPHA       ? "000r"
                        : mode == GL_INTENSITY ? "rrrr"
                        : mode == GL_RED       ? "r001"
                                               : "rrr1";
    driver.GetTexParameteriv(target, GL_TEXTURE_SWIZZLE_RGBA, sources);
    for (size_t i = 0; i < SWIZZLE_SIZE; i++)
        swizzle[i] = sources[i] == GL_ZERO  ? '0'
                     : sources[i] == GL_ONE ? '1'
                                            : color[sources[i] - GL_RED];
}

const char *
shadow_swizzles(struct context *context, const struct executable *executable)
{
    char *swizzles = NEW_ARRAY(scratch(), char, executable->shadows.count *SWIZZLE_SIZE + 1);
    for (size_t i = 0; i < executable->shadows.count; i++) {
        const struct shadow *shadow = &executable->shadows.items[i];
        select_unit(context, *shadow->unit);
        read_swizzle(context, shadow->target, swizzles + i * SWIZZLE_SIZE);
    }
    return swizzles;
}

static void
borrow_setting(struct context *context, const struct shadow *shadow, GLenum parameter, GLint value)
{
    APPEND(context, &context->borrowed.settings,
           (struct texture_setting){*shadow->unit, shadow->target, parameter,
                                    get_texture_integer(shadow->target, parameter)});
    driver.TexParameteri(shadow->target, parameter, value);
}

void
put_comparisons_in_red(struct context *context, const struct executable *executable)
{
    for (size_t i = 0; i < executable->shadows.count; i++) {
        const struct shadow *shadow = &executable->shadows.items[i];
        select_unit(context, *shadow->unit);
        if (depth_mode(context, shadow->target) == GL_ALPHA)
            borrow_setting(context, shadow, GL_DEPTH_TEXTURE_MODE, GL_INTENSITY);
        if (executable->has_shadow_colors &&
            get_texture_integer(shadow->target, GL_TEXTURE_SWIZZLE_R) != GL_RED)
            borrow_setting(context, shadow, GL_TEXTURE_SWIZZLE_R, GL_RED);
    }
}

void
restore_textures(struct context *context)
{
    while (context->borrowed.settings.count) {
        struct texture_setting setting =
            context->borrowed.settings.items[--context->borrowed.settings.count];
        select_unit(context, setting.unit);
        driver.TexParameteri(setting.target, setting.parameter, setting.value);
    }
}
